import { compareText } from "@/lib/common/lists";
import type { Fact, Usage } from "@/lib/model/fact";
import { opensWork } from "../segments";
import { copiedUntil, type SessionOrigin } from "./origin";

export interface TranscriptId {
  id: string;
  /** Of the first row that has it. */
  at: number;
  /** A gateway may give the same message id to unrelated responses. Claude Code's own row ids are unique. */
  isMessage?: boolean;
}

export interface Totals {
  at: number;
  models: Record<string, Usage>;
  /** Of the main thread's last row before them. Subagents can write later ones, which no fork copies. */
  mainAt?: number;
}

/** A session's totals, from time-ordered facts. Each looks back only within its turn, so any segment gives the same. */
export function totalsIn(facts: readonly Fact[]): (Totals & { recordId: string })[] {
  let last: Fact | undefined;
  return facts.flatMap((fact) => {
    if (opensWork(fact)) last = undefined;
    if (fact.transcriptId !== undefined && !fact.agentId && fact.transcriptId !== last?.transcriptId) last = fact;
    const { at, recordId } = fact;
    return fact.kind === "totals" ? { at, recordId, models: fact.models, mainAt: last?.at } : [];
  });
}

/** A session that holds some of the same rows as another. */
export interface SessionTranscript {
  sessionId: string;
  origin: SessionOrigin;
  /** In time order. */
  ids: TranscriptId[];
  totals: Totals[];
}

/** What a session took over from others, and so must not count. */
export interface ForkCopies {
  copiedUntil?: number;
  /** Ids that another session owns, beyond those that `copiedUntil` covers. */
  copiedIds: TranscriptId[];
  /** When it went its own way. A later row is its own, even with one of the copied ids. */
  partedAt?: number;
  parentId?: string;
  /** The parent's running totals at the moment of forking, where they are known. */
  totals?: Totals["models"];
}

export const isFork = ({ copiedUntil, copiedIds }: ForkCopies): boolean =>
  copiedUntil !== undefined || copiedIds.length > 0;

/**
 * Of two sessions with the same rows, the parent is the one that was running while they were written. Where that does
 * not show, it is the one that stops first, or goes its own way first.
 */
function compareHistories(a: SessionTranscript, b: SessionTranscript): number {
  const fork = a.ids.findIndex((entry, index) => entry.id !== b.ids[index]?.id);
  const sharedUntil = (fork < 0 ? a.ids.at(-1) : a.ids[fork - 1])?.at ?? -Infinity;
  const wasRunning = ({ origin }: SessionTranscript) => Number((origin.ownFrom ?? Infinity) <= sharedUntil);
  const [own, other] = [a.ids[fork], b.ids[fork]];
  return (
    wasRunning(b) - wasRunning(a) ||
    (own && other ? own.at - other.at || compareText(own.id, other.id) : a.ids.length - b.ids.length)
  );
}

/** A shared row belongs to the first of its sessions in this order, which no order of arrival can change. */
function seniority(a: SessionTranscript, b: SessionTranscript): number {
  return (
    (copiedUntil(a.origin) ?? 0) - (copiedUntil(b.origin) ?? 0) ||
    (a.origin.firstAt ?? 0) - (b.origin.firstAt ?? 0) ||
    compareHistories(a, b) ||
    compareText(a.sessionId, b.sessionId)
  );
}

/** Those that a session wrote before its main thread went on from the last shared row. */
const totalsUntil = (totals: Totals[], sharedUntil: number, movedOnAt: number): Totals[] =>
  totals.filter(({ at, mainAt = Infinity }) => at < movedOnAt || mainAt <= sharedUntil);

/** Totals that the parent wrote after the last shared row, and before either session did anything more. */
function totalsAtFork(parent: SessionTranscript, fork: SessionTranscript, shared: TranscriptId[]): Totals | undefined {
  const sharedUntil = shared.at(-1)?.at ?? Infinity;
  const movedOnAt = ({ ids }: SessionTranscript) => ids.find(({ at }) => at > sharedUntil)?.at ?? Infinity;
  const forkMovedOnAt = movedOnAt(fork);
  return totalsUntil(parent.totals, sharedUntil, movedOnAt(parent)).findLast(
    ({ at }) => at >= sharedUntil && at < forkMovedOnAt,
  );
}

export interface SharedIds {
  shared: TranscriptId[];
  partedAt?: number;
}

/**
 * The ids that `fork` holds as copies of `parent`'s rows. A message id proves a copy only together with its time. After
 * the last proof, copies go on for as long as the parent has a row with the same id or time: the Agent SDK gives a
 * fork's rows new ids, and its last row a new time.
 */
export function sharedIdsOf(parent: readonly TranscriptId[], fork: readonly TranscriptId[]): SharedIds {
  const held = new Map(parent.map(({ id, at }) => [id, at]));
  const proven = fork.findLast(({ id, at, isMessage }) => (isMessage ? held.get(id) === at : held.has(id)));
  if (!proven) return { shared: [] };
  const times = new Set(held.values());
  const partedAt = fork.find(({ id, at }) => at > proven.at && !held.has(id) && !times.has(at))?.at;
  return { shared: fork.filter(({ id, at }) => held.has(id) && at < (partedAt ?? Infinity)), partedAt };
}

export function forkCopiesOf(session: SessionTranscript, related: readonly SessionTranscript[]): ForkCopies {
  const elders = related
    .filter((other) => seniority(other, session) < 0)
    .sort(seniority)
    .map((elder) => ({ elder, ...sharedIdsOf(elder.ids, session.ids) }))
    .filter(({ shared }) => shared.length > 0);
  const until = copiedUntil(session.origin);
  const copiedIds = new Set(elders.flatMap(({ shared }) => shared.filter(({ at }) => at > (until ?? -Infinity))));
  const [closest] = elders.toSorted((a, b) => b.shared.length - a.shared.length);
  const partedAt = Math.max(...elders.map(({ partedAt = Infinity }) => partedAt));
  return {
    copiedUntil: until,
    copiedIds: [...copiedIds],
    partedAt: copiedIds.size > 0 && partedAt < Infinity ? partedAt : undefined,
    parentId: session.origin.lastCopy?.value ?? closest?.elder.sessionId,
    totals: closest && totalsAtFork(closest.elder, session, closest.shared)?.models,
  };
}

/** All of a session that `forkCopiesOf` looks at for related sessions. That ends with its first step after they part. */
export function asSeenByRelated(
  { origin, ids, totals }: SessionTranscript,
  related: readonly SessionTranscript[],
): unknown {
  const ownAt = new Map(ids.map(({ id, at }) => [id, at]));
  const ownTimes = new Set(ownAt.values());
  let sharedUntil = -Infinity;
  for (const { id, at } of related.flatMap((other) => other.ids)) {
    if (ownAt.has(id) || ownTimes.has(at)) sharedUntil = Math.max(sharedUntil, at, ownAt.get(id) ?? at);
  }
  const partedAt = ids.find(({ at }) => at > sharedUntil)?.at ?? Infinity;
  return [
    [copiedUntil(origin), origin.firstAt, origin.ownFrom],
    ids.flatMap(({ id, at }) => (at <= partedAt ? `${at} ${id}` : [])),
    totalsUntil(totals, sharedUntil, partedAt),
  ];
}

/** Parts time-ordered facts into the session's own and the copies. */
export function withoutCopies(facts: Fact[], forkCopies: ForkCopies): { own: Fact[]; copies: Fact[] } {
  if (!isFork(forkCopies)) return { own: facts, copies: [] };
  const copiedIds = new Set(forkCopies.copiedIds.map((entry) => entry.id));
  const lastCopiedAt = forkCopies.copiedIds.reduce((latest, { at }) => Math.max(latest, at), -Infinity);
  const copiedCalls = new Set<string>();
  const isCopy = (fact: Fact): boolean => {
    if (fact.source !== "transcript") return false;
    if (fact.at <= (forkCopies.copiedUntil ?? -Infinity)) return true;
    if (fact.kind === "result") return copiedCalls.has(fact.toolUseId);
    if (fact.transcriptId === undefined) return fact.at <= lastCopiedAt;
    return copiedIds.has(fact.transcriptId) && fact.at < (forkCopies.partedAt ?? Infinity);
  };
  const parted = { own: [] as Fact[], copies: [] as Fact[] };
  for (const fact of facts) {
    const copy = isCopy(fact);
    // A gateway may give the fork's own call the id of a copied one.
    if (fact.kind === "call") copiedCalls[copy ? "add" : "delete"](fact.toolUseId);
    parted[copy ? "copies" : "own"].push(fact);
  }
  return parted;
}
