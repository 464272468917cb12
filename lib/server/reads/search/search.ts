import { fold } from "@/lib/common/text-match";
import type { Page } from "@/lib/model/api/page";
import type { Match, SearchQuery } from "@/lib/model/api/search";
import { join, type Queryable, type Sql, sql } from "@/lib/server/db";
import { mayRead, type Viewer } from "@/lib/server/team";
import { equalsFilter } from "../filters";
import { whereSessions } from "../sessions/where-sessions";
import { MIN_PARTIAL_ID_CHARS } from "./fields";
import { matchesIn } from "./matches";
import { pageOfSpans } from "./segment-pages";
import { probesOf } from "./signature";

const isInPeriod = ({ at }: Match, { from, to }: SearchQuery): boolean =>
  (!from || new Date(at) >= new Date(from)) && (!to || new Date(at) < new Date(to));

/** Materialised for Citus, as in `mayRead`. */
function inChosenSessions({ team, person, project, from, to }: SearchQuery): Sql {
  if (!team && !person && !project) return sql`TRUE`;
  return sql`session_id IN (
    WITH chosen AS MATERIALIZED (SELECT session_id FROM sessions s WHERE ${whereSessions({ team, person, project, from, to })})
    SELECT session_id FROM chosen)`;
}

export function search(db: Queryable, viewer: Viewer, query: SearchQuery): Promise<Page<Match>> {
  const needle = fold(query.q);
  const idNeedle = needle.length < MIN_PARTIAL_ID_CHARS ? `\n${needle}\n` : needle;
  const probes = probesOf(needle).map((hash) => sql`get_bit(signature, ${hash}::int % (8 * length(signature))) = 1`);
  // CASE fixes the order of the tests, cheapest first. It also hides how selective they are, so that the planner
  // walks the index from the newest segment and stops at the limit, and does not read every text to sort them.
  const where = sql`CASE WHEN ${join([inChosenSessions(query), ...probes], " AND ")} THEN
      CASE WHEN ${mayRead(viewer, sql`session_id`)} THEN strpos(ids, ${idNeedle}) > 0 OR strpos(text, ${needle}) > 0 END
    END ${equalsFilter(sql`session_id`, query.session)}`;
  return pageOfSpans(db, query, where, (spans, segment) =>
    matchesIn(spans, segment, needle).filter((match) => isInPeriod(match, query)),
  );
}
