import { hooksOfEvent } from "@/lib/derive/blocks/event-hooks";
import { policiesOf } from "@/lib/derive/blocks/policy";
import { trackEnvironment } from "@/lib/derive/environment";
import { inOrder } from "@/lib/derive/facts";
import { type MergedFacts, mergeFacts } from "@/lib/derive/merge";
import { verdictsFrom } from "@/lib/derive/verdicts";
import type { EventDetail } from "@/lib/model/api/events";
import type { Fact } from "@/lib/model/fact";
import { columns, empty, type Queryable, sql } from "@/lib/server/db";
import { notFound } from "@/lib/server/http";
import { factsIn } from "@/lib/server/projection/load/chunk-facts";
import { loadEndState } from "@/lib/server/projection/load/session-tail";
import { readSpans } from "@/lib/server/store";
import { readVerdicts } from "@/lib/server/store/verdicts";
import { loadPriceBook } from "@/lib/server/watch/prices";
import { listSegments } from "../timeline/segments";
import { clientVersionsOf } from "./client-versions";
import { describeEvent, type ReadEvent, readEvents } from "./read-events";
import { firedEventOf } from "./try-hook";

interface Stretch {
  segment: number;
  from: Date;
  /** Absent for the last segment. */
  to?: Date;
}

async function segmentAround(db: Queryable, { sessionId, at }: ReadEvent): Promise<Stretch> {
  const entries = await listSegments(db, sessionId);
  const own = entries.findLast(({ segment, startAt }) => segment > 0 && startAt <= at);
  const segment = own?.segment ?? 0;
  return { segment, from: own?.startAt ?? new Date(0), to: entries[segment + 1]?.startAt };
}

/** Quiet hook runs are stored only as sums, so the segment's facts are merged again to find those of one event. */
async function mergeSegment(db: Queryable, event: ReadEvent, { segment, from, to }: Stretch): Promise<MergedFacts> {
  const { sessionId, session } = event;
  const chunks = await db.query(sql`
    SELECT ${columns("chunks", "sessionId", "id", "facts", "texts")} FROM chunks
    WHERE session_id = ${sessionId} AND last_at >= ${from} ${to ? sql`AND first_at < ${to}` : empty}`);
  const isCopy = ({ source, at }: Fact) => source === "transcript" && at <= Number(session.copiedThrough ?? -1);
  const isOwn = (fact: Fact) => fact.at >= Number(from) && fact.at < Number(to ?? Infinity) && !isCopy(fact);
  const facts = inOrder((await Promise.all(chunks.map(factsIn))).flat().filter(isOwn));
  const before = segment > 0 ? (await loadEndState(db, sessionId, segment - 1)).environment : {};
  const verdicts = verdictsFrom((await readVerdicts(db, [{ sessionId, from }])).get(sessionId) ?? []);
  return mergeFacts(facts, (await loadPriceBook(db)).book, policiesOf(trackEnvironment(facts, before)), verdicts);
}

async function spanIdOf(db: Queryable, { sessionId, id, at }: ReadEvent, { segment }: Stretch): Promise<string | null> {
  const spans = (await readSpans(db, sessionId, { from: segment, to: segment }))[0]?.spans ?? [];
  const own = spans.findLast(({ recordIds }) => recordIds.includes(id));
  return (own ?? spans.findLast(({ startMs }) => startMs <= at.getTime()))?.id ?? null;
}

/** The caller has checked that the viewer may read the session. */
export async function getEvent(db: Queryable, sessionId: string, id: string): Promise<EventDetail> {
  const [event] = await readEvents(db, { where: sql`r.session_id = ${sessionId} AND r.id = ${id}` }, null, 1);
  if (!event) throw notFound("There is no such hook event in this session.");
  const stretch = await segmentAround(db, event);
  const merged = await mergeSegment(db, event, stretch);
  const [clientVersion = null] = await clientVersionsOf(db, [event]);
  return {
    ...describeEvent(event),
    spanId: await spanIdOf(db, event, stretch),
    clientVersion,
    hasSettings: merged.policies.at(event.at.getTime()) !== undefined,
    hooks: hooksOfEvent(merged, firedEventOf(event)),
  };
}
