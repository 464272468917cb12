import { latestPassSchema } from "@/lib/model/api/redaction";
import { route } from "@/lib/server/http";
import { latestRedactionPass, startRedactionPass } from "@/lib/server/upkeep/masking";

export const GET = route(
  { access: "owner", summary: "How far the masking of stored sessions has got", response: latestPassSchema },
  async ({ db }) => ({ pass: await latestRedactionPass(db) }),
);

export const POST = route(
  {
    access: "owner",
    summary: "Mask what the saved patterns match in every stored session",
    response: latestPassSchema,
  },
  async ({ db, viewer }) => ({ pass: await startRedactionPass(db, viewer) }),
);
