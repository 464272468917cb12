import { hash } from "node:crypto";
import { sumOf } from "@/lib/common/lists";
import type { TimelineChanges } from "@/lib/model/api/timeline";
import { columns, computed, type Queryable, type RowOf, type Sql, sql } from "@/lib/server/db";
import { decodeSpans } from "@/lib/server/store";
import { contentExpiredThrough, toSpan } from "./segments";
import { closeTimedOut, readTimedOut, type TimedOut } from "./timed-out";

const SPANS_PER_ANSWER = 10_000;

const DIGEST = sql`encode(sha256(spans), 'base64')`;
const stamp = (digest: Sql) =>
  sql`${columns("segments", "segment", "spanCount")}, ${computed<{ digest: string }>({ digest })}`;
type Stamped = RowOf<ReturnType<typeof stamp>>;

/** Each checkpoint stands for one segment and all before it. Silence changes the last one with no new record. */
function checkpointsOf(segments: Stamped[], last: number | undefined, timedOut: TimedOut): string[] {
  let chain = "";
  return segments.map(({ segment, digest }) => {
    chain = hash("sha1", chain + digest + ((segment === last && timedOut) || ""), "base64url").slice(0, 12);
    return chain;
  });
}

/** Changes come near the end, so the last checkpoints are all sent, and ever fewer of the earlier ones. */
const thinned = (checkpoints: string[]) =>
  checkpoints.filter((_, index) => Number.isInteger(Math.log2(checkpoints.length - index))).join(".");

/** What a caller lacks who holds the timeline as it was at `since`. The server remembers nothing about callers. */
export async function getChanges(
  db: Queryable,
  sessionId: string,
  since = "",
  maxSpans = SPANS_PER_ANSWER,
): Promise<TimelineChanges> {
  // A caller who holds nothing has no checkpoint to find, and need not wait for every segment's digest.
  const all = await db.query(sql`
    SELECT ${stamp(since === "" ? sql`''` : DIGEST)} FROM segments WHERE session_id = ${sessionId} ORDER BY segment`);
  const [last, timedOut] = [all.at(-1)?.segment, await readTimedOut(db, sessionId, new Date())];
  const held = new Set(since.split("."));
  const kept = all.slice(0, checkpointsOf(all, last, timedOut).findLastIndex((checkpoint) => held.has(checkpoint)) + 1);

  let room = maxSpans;
  const due = all.slice(kept.length).filter(({ spanCount }) => {
    const fits = room > 0;
    room -= spanCount;
    return fits;
  });
  // Stamped again as they are read, so that the checkpoints describe what is sent even if a turn just changed.
  const sent = await db.query(sql`
    SELECT ${stamp(DIGEST)}, ${columns("segments", "spans")} FROM segments
    WHERE session_id = ${sessionId} AND segment = ANY(${due.map(({ segment }) => segment)}::int[]) ORDER BY segment`);
  const [expiredThrough, ...spans] = await Promise.all([
    contentExpiredThrough(db, sessionId),
    ...sent.map((segment) => decodeSpans(segment.spans)),
  ]);
  return {
    keep: sumOf(kept, ({ spanCount }) => spanCount),
    items: closeTimedOut(spans.flat(), timedOut).map(toSpan),
    since: thinned(checkpointsOf([...kept, ...sent], last, timedOut)),
    more: kept.length + due.length < all.length,
    contentExpiredThrough: expiredThrough?.toISOString() ?? null,
  };
}
