import { capturePolicySchema } from "@/lib/model/api/collector";
import { settingEditSchema } from "@/lib/model/api/setting-edit";
import { route } from "@/lib/server/http";
import { edited } from "@/lib/server/settings/setting-edit";
import { loadCapturePolicy, saveCapturePolicy } from "@/lib/server/team/collectors/capture-policy";

export const GET = route(
  { access: "read", summary: "The most that may be captured", response: capturePolicySchema },
  ({ db }) => loadCapturePolicy(db),
);

export const PUT = route(
  {
    access: "owner",
    summary: "Set the most that may be captured",
    body: capturePolicySchema,
    response: capturePolicySchema,
  },
  ({ db, viewer, body }) => saveCapturePolicy(db, viewer, body),
);

export const PATCH = route(
  {
    access: "owner",
    summary: "Change the capture level or some patterns",
    body: settingEditSchema,
    response: capturePolicySchema,
  },
  ({ db, viewer, body }) => saveCapturePolicy(db, viewer, edited(capturePolicySchema, body)),
);
