import type { JsonObject } from "@/lib/model/record";
import { type Db, sql } from "@/lib/server/db";
import { log } from "@/lib/server/log";
import { objectOf, objectsOf, textOf } from "@/lib/sources/fields";

const NEEDS_LOGS =
  "Hookscope takes its figures from OTLP logs, and has had none of this session. Set OTEL_LOGS_EXPORTER=otlp.";

function firstSessionOf({ resourceMetrics }: JsonObject): string | undefined {
  const attribute = objectsOf(resourceMetrics)
    .flatMap(({ scopeMetrics }) => objectsOf(scopeMetrics))
    .flatMap(({ metrics }) => objectsOf(metrics))
    .flatMap(({ sum }) => objectsOf(objectOf(sum).dataPoints))
    .flatMap(({ attributes }) => objectsOf(attributes))
    .find(({ key }) => key === "session.id");
  return textOf(objectOf(attribute?.value).stringValue);
}

/** Metrics repeat the logs as sums, so counting them would count twice. A sender of metrics alone is told so. */
export async function acknowledgeMetrics(db: Db, exported: JsonObject): Promise<object> {
  const sessionId = firstSessionOf(exported);
  if (!sessionId || (await db.query(sql`SELECT FROM session_owners WHERE session_id = ${sessionId}`)).length > 0)
    return {};
  log.warn("OTLP metrics came for a session without logs; its sender needs OTEL_LOGS_EXPORTER=otlp");
  return { partialSuccess: { errorMessage: NEEDS_LOGS } };
}
