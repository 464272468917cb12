import { compareText } from "@/lib/common/lists";
import type { Fact, Usage } from "@/lib/model/fact";
import { opensWork } from "../segments";
import { type Basis, copiedUntil } from "./basis";

export interface Claim {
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
    if (fact.claim !== undefined && !fact.agentId && fact.claim !== last?.claim) last = fact;
    const { at, recordId } = fact;
    return fact.kind === "totals" ? { at, recordId, models: fact.models, mainAt: last?.at } : [];
  });
}

/** A session that holds some of the same rows as another. */
export interface Relative {
  sessionId: string;
  basis: Basis;
  /** In time order. */
  claims: Claim[];
  totals: Totals[];
}

/** What a session took over from others, and so must not count. */
export interface Inheritance {
  copiedUntil?: number;
  /** Ids that a relative owns, beyond those that `copiedUntil` covers. */
  lost: Claim[];
  /** When it went its own way. A later row is its own, even with one of the lost ids. */
  partedAt?: number;
  parentId?: string;
  /** The parent's running totals at the moment of forking, where they are known. */
  totals?: Totals["models"];
}

export const isFork = ({ copiedUntil, lost }: Inheritance): boolean => copiedUntil !== undefined || lost.length > 0;

/**
 * Of two sessions with the same rows, the parent is the one that was running while they were written. Where that does
 * not show, it is the one that stops first, or goes its own way first.
 */
function compareHistories(a: Relative, b: Relative): number {
  const fork = a.claims.findIndex((claim, index) => claim.id !== b.claims[index]?.id);
  const sharedUntil = (fork < 0 ? a.claims.at(-1) : a.claims[fork - 1])?.at ?? -Infinity;
  const wasRunning = ({ basis }: Relative) => Number((basis.ownFrom ?? Infinity) <= sharedUntil);
  const [own, other] = [a.claims[fork], b.claims[fork]];
  return (
    wasRunning(b) - wasRunning(a) ||
    (own && other ? own.at - other.at || compareText(own.id, other.id) : a.claims.length - b.claims.length)
  );
}

/** A shared row belongs to the first of its sessions in this order, which no order of arrival can change. */
function seniority(a: Relative, b: Relative): number {
  return (
    (copiedUntil(a.basis) ?? 0) - (copiedUntil(b.basis) ?? 0) ||
    (a.basis.firstAt ?? 0) - (b.basis.firstAt ?? 0) ||
    compareHistories(a, b) ||
    compareText(a.sessionId, b.sessionId)
  );
}

/** Those that a session wrote before its main thread went on from the last shared row. */
const totalsUntil = (totals: Totals[], sharedUntil: number, movedOnAt: number): Totals[] =>
  totals.filter(({ at, mainAt = Infinity }) => at < movedOnAt || mainAt <= sharedUntil);

/** Totals that the parent wrote after the last shared row, and before either session did anything more. */
function totalsAtFork(parent: Relative, fork: Relative, shared: Claim[]): Totals | undefined {
  const sharedUntil = shared.at(-1)?.at ?? Infinity;
  const movedOnAt = ({ claims }: Relative) => claims.find(({ at }) => at > sharedUntil)?.at ?? Infinity;
  const forkMovedOnAt = movedOnAt(fork);
  return totalsUntil(parent.totals, sharedUntil, movedOnAt(parent)).findLast(
    ({ at }) => at >= sharedUntil && at < forkMovedOnAt,
  );
}

export interface Copies {
  shared: Claim[];
  partedAt?: number;
}

/**
 * The ids that `fork` holds as copies of `parent`'s rows. A message id proves a copy only together with its time. After
 * the last proof, copies go on for as long as the parent has a row with the same id or time: the Agent SDK gives a
 * fork's rows new ids, and its last row a new time.
 */
export function copiesOf(parent: readonly Claim[], fork: readonly Claim[]): Copies {
  const held = new Map(parent.map(({ id, at }) => [id, at]));
  const proven = fork.findLast(({ id, at, isMessage }) => (isMessage ? held.get(id) === at : held.has(id)));
  if (!proven) return { shared: [] };
  const times = new Set(held.values());
  const partedAt = fork.find(({ id, at }) => at > proven.at && !held.has(id) && !times.has(at))?.at;
  return { shared: fork.filter(({ id, at }) => held.has(id) && at < (partedAt ?? Infinity)), partedAt };
}

export function inheritanceOf(session: Relative, relatives: readonly Relative[]): Inheritance {
  const elders = relatives
    .filter((relative) => seniority(relative, session) < 0)
    .sort(seniority)
    .map((elder) => ({ elder, ...copiesOf(elder.claims, session.claims) }))
    .filter(({ shared }) => shared.length > 0);
  const until = copiedUntil(session.basis);
  const lost = new Set(elders.flatMap(({ shared }) => shared.filter(({ at }) => at > (until ?? -Infinity))));
  const [closest] = elders.toSorted((a, b) => b.shared.length - a.shared.length);
  const partedAt = Math.max(...elders.map(({ partedAt = Infinity }) => partedAt));
  return {
    copiedUntil: until,
    lost: [...lost],
    partedAt: lost.size > 0 && partedAt < Infinity ? partedAt : undefined,
    parentId: session.basis.lastCopy?.value ?? closest?.elder.sessionId,
    totals: closest && totalsAtFork(closest.elder, session, closest.shared)?.models,
  };
}

/** All of a session that `inheritanceOf` looks at for its relatives. That ends with its first step after they part. */
export function asSeenByRelatives({ basis, claims, totals }: Relative, relatives: readonly Relative[]): unknown {
  const ownAt = new Map(claims.map(({ id, at }) => [id, at]));
  const ownTimes = new Set(ownAt.values());
  let sharedUntil = -Infinity;
  for (const { id, at } of relatives.flatMap((relative) => relative.claims)) {
    if (ownAt.has(id) || ownTimes.has(at)) sharedUntil = Math.max(sharedUntil, at, ownAt.get(id) ?? at);
  }
  const partedAt = claims.find(({ at }) => at > sharedUntil)?.at ?? Infinity;
  return [
    [copiedUntil(basis), basis.firstAt, basis.ownFrom],
    claims.flatMap(({ id, at }) => (at <= partedAt ? `${at} ${id}` : [])),
    totalsUntil(totals, sharedUntil, partedAt),
  ];
}

/** Parts time-ordered facts into the session's own and the copies. */
export function withoutCopies(facts: Fact[], inheritance: Inheritance): { own: Fact[]; copies: Fact[] } {
  if (!isFork(inheritance)) return { own: facts, copies: [] };
  const lost = new Set(inheritance.lost.map((claim) => claim.id));
  const lostUntil = inheritance.lost.reduce((latest, { at }) => Math.max(latest, at), -Infinity);
  const copiedCalls = new Set<string>();
  const isCopy = (fact: Fact): boolean => {
    if (fact.source !== "transcript") return false;
    if (fact.at <= (inheritance.copiedUntil ?? -Infinity)) return true;
    if (fact.kind === "result") return copiedCalls.has(fact.toolUseId);
    if (fact.claim === undefined) return fact.at <= lostUntil;
    return lost.has(fact.claim) && fact.at < (inheritance.partedAt ?? Infinity);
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
