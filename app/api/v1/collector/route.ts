import { collectorPolicySchema, heartbeatSchema } from "@/lib/model/api/collector";
import { loadCapturePolicy } from "@/lib/server/auth";
import { loadGuardPolicy } from "@/lib/server/guard";
import { route } from "@/lib/server/http";
import { describeSender } from "@/lib/server/queries/accounts/describe-sender";
import { saveHeartbeat } from "@/lib/server/queries/accounts/save-heartbeat";

export const POST = route(
  {
    access: "ingest",
    summary: "Report a collector's state, and get the policy that it must follow",
    body: heartbeatSchema,
    response: collectorPolicySchema,
  },
  async ({ db, sender, tokenId, body }) => {
    await saveHeartbeat(db, sender, tokenId, body);
    return {
      ...(await loadCapturePolicy(db)),
      guard: await loadGuardPolicy(db),
      ...(await describeSender(db, sender)),
    };
  },
);
