import { activitySchema } from "@/lib/model/api/sessions";
import { route } from "@/lib/server/http";
import { getActivity } from "@/lib/server/reads/sessions/get-activity";

export const GET = route(
  { access: "read", summary: "Get the time of the latest event", response: activitySchema },
  ({ db }) => getActivity(db),
);
