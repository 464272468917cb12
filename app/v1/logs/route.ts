import { route } from "@/lib/server/http";
import { answerExport, ingestLogs, OTLP_TYPES } from "@/lib/server/ingest/otlp";

export const POST = route(
  { access: "ingest", summary: "Store Claude Code's OTLP logs.", consumes: OTLP_TYPES, produces: OTLP_TYPES },
  ({ db, sender, request }) => answerExport(request, "LogsRequest", (exported) => ingestLogs(db, sender, exported)),
);
