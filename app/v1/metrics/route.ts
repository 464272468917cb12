import { route } from "@/lib/server/http";
import { answerExport, OTLP_TYPES } from "@/lib/server/ingest/otlp";
import { acknowledgeMetrics } from "@/lib/server/ingest/otlp-metrics";

export const POST = route(
  {
    access: "ingest",
    summary: "Acknowledge OTLP metrics. They repeat the logs, so they are not counted.",
    consumes: OTLP_TYPES,
    produces: OTLP_TYPES,
  },
  ({ db, request }) => answerExport(request, "MetricsRequest", (exported) => acknowledgeMetrics(db, exported)),
);
