import { collectorPolicySchema, heartbeatSchema } from "@/lib/model/api/collector";
import { route } from "@/lib/server/http";
import { loadCapturePolicy } from "@/lib/server/team";
import { describeSender } from "@/lib/server/team/collectors/describe-sender";
import { saveHeartbeat } from "@/lib/server/team/collectors/save-heartbeat";
import { loadGuardPolicy } from "@/lib/server/watch/guard";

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
