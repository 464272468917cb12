import { auditEntrySchema, auditQuerySchema } from "@/lib/model/api/audit";
import { pageSchema } from "@/lib/model/api/page";
import { route } from "@/lib/server/http";
import { listAudit } from "@/lib/server/team/list-audit";

export const GET = route(
  {
    access: "owner",
    summary: "List the audit log, newest first",
    query: auditQuerySchema,
    response: pageSchema(auditEntrySchema),
  },
  ({ db, query }) => listAudit(db, query),
);
