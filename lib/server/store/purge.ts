import { type Queryable, sql } from "@/lib/server/db";

/** Every table whose rows belong to one segment. */
export const SEGMENT_TABLES = [
  "segments",
  "requests",
  "usage_buckets",
  "context_buckets",
  "switches",
  "blocks",
  "tool_calls",
  "git_operations",
  "approvals",
  "hook_runs",
  "snapshots",
  "limit_hits",
  "search_segments",
] as const;
export type SegmentTable = (typeof SEGMENT_TABLES)[number];

const SESSION_TABLES = [
  "pending",
  "records",
  "payload_groups",
  "chunks",
  "verdicts",
  "expected_blocks",
  "transcript_ids",
  "faults",
  "alerts",
  "limit_readings",
  "sessions",
  ...SEGMENT_TABLES,
];

/** A projector that is at work on one of the sessions then writes nothing, and one that starts waits for the commit. */
function seizeLeases(tx: Queryable, sessionIds: string[]): Promise<unknown> {
  return tx.query(sql`
    INSERT INTO leases (session_id, holder, until) SELECT unnest(${sessionIds.toSorted()}::text[]), 'purge', now()
    ON CONFLICT (session_id) DO UPDATE SET holder = excluded.holder`);
}

/** Removes all of these sessions but their rows in `session_owners`, which should be tombstones by then. */
export async function purgeSessions(tx: Queryable, sessionIds: string[]): Promise<void> {
  const theirs = sql`session_id = ANY(${sessionIds})`;
  await seizeLeases(tx, sessionIds);
  for (const table of [...SESSION_TABLES, "leases"]) await tx.query(sql`DELETE FROM ${sql.raw(table)} WHERE ${theirs}`);
}
