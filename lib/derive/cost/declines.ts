import { countUntil, groupBy } from "@/lib/common/lists";
import type { FactOf } from "@/lib/model/fact";

type ResponseFact = FactOf<"response">;

/** Telemetry logs a refusal just before the request that was refused. */
const LOGGED_WITHIN_MS = 5000;
const REACH = 8;

/** Telemetry tells of a refusal in a log of its own. This puts what it says on the reports of that request. */
export function withDeclines(reports: readonly ResponseFact[], events: readonly FactOf<"event">[]) {
  const refusals = events.filter((event) => event.declined && event.source === "otlp");
  if (refusals.length === 0) return reports;
  const logs = reports.filter((report) => !report.messageId);
  const byRequest = groupBy(reports, (report) => (report.messageId ? report.declined?.requestId : report.requestId));
  const told = new Map<ResponseFact, ResponseFact>();
  for (const { at, agentId, model, declined } of refusals) {
    const next = countUntil(logs, at - 1);
    const concerned =
      byRequest.get(declined?.requestId ?? "")?.filter((report) => !report.messageId || report.model === model) ??
      logs
        .slice(next, next + REACH)
        .filter((log) => !log.requestId && log.agentId === agentId && log.at - at <= LOGGED_WITHIN_MS)
        .slice(0, 1);
    for (const report of concerned) told.set(report, { ...report, declined });
  }
  return reports.map((report) => told.get(report) ?? report);
}
