import { type CostReport, reportQuerySchema } from "@/lib/model/api/cost";
import { parseInput } from "@/lib/server/http/parse-input";
import { projectPending } from "@/lib/server/projection";
import { getCostReport } from "@/lib/server/reads/cost/report";
import { LOCAL_OWNER_ID } from "@/lib/server/team";
import { withDatabase } from "../server/location";

export function reportFromDatabase(input: object): Promise<CostReport> {
  const query = parseInput(reportQuerySchema, input);
  return withDatabase(async (db) => {
    // A server that stopped may have left records that it had accepted but not yet derived.
    await projectPending(db);
    return getCostReport(db, { personId: LOCAL_OWNER_ID, role: "owner" }, query, new Date());
  });
}
