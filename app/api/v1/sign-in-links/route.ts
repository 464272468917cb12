import { signInLinkSchema } from "@/lib/model/api/accounts";
import { originOf, publicUrl, route } from "@/lib/server/http";
import { createLink } from "@/lib/server/team";

export const POST = route(
  { access: "self", summary: "Make a link that signs the caller in once", response: signInLinkSchema },
  async ({ db, request, viewer }) => {
    const link = await createLink(db, "sign-in", viewer.personId);
    return { ...link, url: (publicUrl()?.origin ?? originOf(request)) + link.path };
  },
);
