import { z } from "zod";
import { compareText } from "@/lib/common/lists";
import { fold } from "@/lib/common/text-match";
import type { Match, SearchPage, SearchQuery } from "@/lib/model/api/search";
import type { StoredSpan } from "@/lib/model/span";
import type { Queryable } from "@/lib/server/db";
import { decodeCursor, toPage } from "@/lib/server/http";
import { encodeCursor } from "@/lib/server/http/paging";
import { readSpans } from "@/lib/server/store";
import type { Viewer } from "@/lib/server/team";
import { closeTimedOut } from "../timeline/timed-out";
import { type Candidate, candidatesFor } from "./candidates";
import { inSession, inSpan } from "./matches";
import { readSpanTexts } from "./span-texts";

/** A match's time, session and span. It keeps its place in this order as sessions grow, so pages skip nothing. */
const keySchema = z.tuple([z.number().min(-62e12).max(253e12), z.string(), z.string()]);
type Key = z.infer<typeof keySchema>;

const compareKeys = (a: Key, b: Key): number => a[0] - b[0] || compareText(a[1], b[1]) || compareText(a[2], b[2]);
/** Below every match at that time. */
const startOf = (atMs: number): Key => [atMs, "", ""];

interface Found {
  key: Key;
  match: Match;
}

/** The newest `most` matches of a segment, of those whose keys are wanted. */
async function matchesIn(
  db: Queryable,
  { sessionId, segment, title, project, personId, ...candidate }: Candidate,
  needle: string,
  isWanted: (key: Key) => boolean,
  most: number,
): Promise<Found[]> {
  const [stored] = await readSpans(db, sessionId, { from: segment, to: segment });
  const spans = closeTimedOut(stored?.spans ?? [], candidate.timedOut);
  const session = { sessionId, sessionTitle: title, project, personId };
  const keyOf = ({ startMs, id }: StoredSpan): Key => [startMs, sessionId, id];
  const wanted = spans.filter((span) => isWanted(keyOf(span))).sort((a, b) => compareKeys(keyOf(b), keyOf(a)));

  const found: Found[] = [];
  for await (const { span, texts } of readSpanTexts(db, sessionId, wanted, spans)) {
    const excerpt = inSpan(span, texts, needle);
    if (!excerpt) continue;
    const { id: spanId, startMs, name, status, kind } = span;
    const at = new Date(startMs).toISOString();
    if (found.push({ key: keyOf(span), match: { spanId, at, name, status, kind, ...excerpt, ...session } }) === most)
      break;
  }

  const key: Key = [candidate.at.getTime(), sessionId, ""];
  const excerpt = candidate.isLast && isWanted(key) && inSession(sessionId, title, spans, needle);
  if (!excerpt) return found;
  const at = candidate.at.toISOString();
  return [
    ...found,
    { key, match: { spanId: null, at, name: "session", status: "ok", kind: "session", ...excerpt, ...session } },
  ];
}

/** Matches across sessions, newest first. Segments overlap in time, so it reads on until none can hold a newer one. */
export async function search(db: Queryable, viewer: Viewer, query: SearchQuery): Promise<SearchPage> {
  const { limit, from, to } = query;
  const needle = fold(query.q);
  if (needle.trim() === "") return { items: [], nextCursor: null };
  const deadline = performance.now() + query.withinMs;
  const oldest = startOf(from ? Date.parse(from) : -Infinity);
  const newest = decodeCursor(query.cursor, keySchema) ?? startOf(to ? Date.parse(to) : Infinity);

  let found: Found[] = [];
  const floor = () => found[limit]?.key ?? oldest;
  const isWanted = (key: Key) => compareKeys(key, newest) < 0 && compareKeys(key, floor()) > 0;
  let isFirst = true;
  for await (const candidate of candidatesFor(db, viewer, query, needle, newest[0])) {
    const endMs = candidate.at.getTime();
    if (endMs < floor()[0]) break;
    // All that is later than this segment's end has been read. It stops only where that is a step forward.
    if (!isFirst && endMs + 1 < newest[0] && found.length <= limit && performance.now() >= deadline) {
      const items = found.filter(({ key }) => key[0] >= endMs + 1).map(({ match }) => match);
      return { items, nextCursor: encodeCursor(startOf(endMs + 1)), stoppedAt: candidate.at.toISOString() };
    }
    isFirst = false;
    found.push(...(await matchesIn(db, candidate, needle, isWanted, limit + 1)));
    // A live segment that is derived again meanwhile can come twice.
    found = found
      .sort((a, b) => compareKeys(b.key, a.key))
      .filter(({ key }, index, all) => index === 0 || compareKeys(key, (all[index - 1] as Found).key) !== 0)
      .slice(0, limit + 1);
  }
  const { items, nextCursor } = toPage(found, limit, ({ key }) => key);
  return { items: items.map(({ match }) => match), nextCursor };
}
