import stripAnsi from "strip-ansi";
import type { Page } from "@/lib/model/api/page";
import type { ToolCall, ToolCallsQuery } from "@/lib/model/api/tools";
import type { StoredSpan } from "@/lib/model/span";
import { countedAs, countedOutcome } from "@/lib/model/tool-group";
import { bucketOf } from "@/lib/model/usage";
import { type Queryable, type Sql, sql } from "@/lib/server/db";
import { mayRead, type Viewer } from "@/lib/server/team";
import { whereFilters } from "../filters";
import { PLACE_ORDER, type Place, pageOfSpans, RANKED_ORDER, spanRef } from "../span-pages";
import { TOOL_KEYS } from "./tool-key";

const MESSAGE_CHARS = 200;

const HAS_OUTCOME = { failed: sql`failed > 0`, blocked: sql`blocked > 0`, any: sql`TRUE` };

/** A typed skill's text is its command line, which its summary already gives. */
const messageOf = ({ kind, text }: StoredSpan): string | null =>
  kind === "prompt" || text === undefined ? null : stripAnsi(text).slice(0, MESSAGE_CHARS).toWellFormed();

/** Lifts every measured time above every upper bound. A call with no time ranks below both. */
const MEASURED = 2 ** 31;
const UNTIMED = -1;

const rankOf = ({ runMs, upperBound }: StoredSpan): number =>
  runMs === undefined ? UNTIMED : runMs + (upperBound ? 0 : MEASURED);

/** The same for each call of `tool_buckets t`. */
const RANKS = sql`
  SELECT unnest(durations_ms) + ${MEASURED}::float8 AS rank
  UNION ALL SELECT unnest(upper_bounds_ms)
  UNION ALL SELECT ${UNTIMED}::float8 WHERE calls > cardinality(durations_ms) + cardinality(upper_bounds_ms)`;

/** Only of the sessions that the viewer may read. The slowest first, or the newest to the quarter hour. */
export function listToolCalls(db: Queryable, viewer: Viewer, query: ToolCallsQuery): Promise<Page<ToolCall>> {
  const { ofBucket, ofCall } = TOOL_KEYS[query.groupBy];
  const ranked = query.sort === "duration";
  function isWanted(span: StoredSpan, place: Place): boolean {
    const tool = countedAs(span);
    return (
      tool !== undefined &&
      bucketOf(span.startMs) === place.at.getTime() &&
      ofCall(tool, span.detail) === query.key &&
      (query.outcome === undefined || countedOutcome(span) === query.outcome) &&
      (!ranked || rankOf(span) === place.rank)
    );
  }
  const matches = sql`${ofBucket} = ${query.key} AND ${HAS_OUTCOME[query.outcome ?? "any"]}
    AND ${whereFilters(query, { alias: "t" })} AND ${mayRead(viewer, sql`t.session_id`)}`;
  const newest = (within: Sql, count: number) => sql`
    SELECT DISTINCT at, session_id, segment FROM tool_buckets t
    WHERE ${within} AND ${matches} ORDER BY ${PLACE_ORDER} LIMIT ${count}`;
  const slowest = (within: Sql, count: number) => sql`
    SELECT DISTINCT rank, at, session_id, segment FROM tool_buckets t, LATERAL (${RANKS}) ranks
    WHERE ${within} AND ${matches} ORDER BY ${RANKED_ORDER} LIMIT ${count}`;

  return pageOfSpans(db, query, {
    ranked,
    places: ranked ? slowest : newest,
    pick: (spans, place) =>
      spans
        .filter((span) => isWanted(span, place))
        .map((span) => ({
          ...spanRef(span, place),
          summary: span.summary ?? null,
          message: messageOf(span),
          durationMs: span.runMs ?? null,
          upperBound: span.upperBound === true,
        })),
  });
}
