import type { BlockOutcome } from "@/lib/model/lead";
import { type Sql, sql } from "@/lib/server/db";
import { storableJson } from "@/lib/server/db/rows";

export type SessionOutcome = BlockOutcome & { sessionId: string };

/**
 * Gives blocks what later segments found of them. Every segment reports each block that it follows, whether or not it
 * has news, so a lead that is gone on deriving again is also taken back.
 */
export function updateOutcomes(inOrder: SessionOutcome[]): Sql {
  const latest = new Map(inOrder.map((outcome) => [`${outcome.sessionId} ${outcome.id}`, outcome]));
  return sql`
    UPDATE blocks b SET aftermath = o.aftermath, next_span_id = o."nextSpanId", leads = o.leads
    FROM json_to_recordset(${storableJson([...latest.values()])}::json)
      AS o("sessionId" text, id text, aftermath text, "nextSpanId" text, leads jsonb)
    WHERE b.session_id = ANY(${[...new Set(inOrder.map(({ sessionId }) => sessionId))]})
      AND b.session_id = o."sessionId" AND b.id = o.id AND b.leads IS DISTINCT FROM o.leads`;
}
