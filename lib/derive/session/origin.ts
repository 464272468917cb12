import type { Fact } from "@/lib/model/fact";

interface TimedValue {
  at: number;
  value: string;
}

/** The few things that any fact can reveal about a whole session. Each is a minimum or a maximum, so order is moot. */
export interface SessionOrigin {
  /** The last row that was copied from a session which has since been removed. */
  inheritedThrough?: number;
  firstAt?: number;
  /** The earliest fact of a kind that no fork copies. */
  ownFrom?: number;
  forked?: true;
  /** The latest response that another session made. */
  lastCopy?: TimedValue;
  repo?: TimedValue;
  cwd?: TimedValue;
}

function earlier(known: TimedValue | undefined, at: number, value: string | undefined): TimedValue | undefined {
  if (value === undefined) return known;
  return known && (known.at < at || (known.at === at && known.value <= value)) ? known : { at, value };
}

const isOwn = (fact: Fact): boolean =>
  fact.source === "hook" || fact.source === "otlp" || (fact.kind === "seen" && fact.own === true);

export function extendOrigin(before: SessionOrigin, facts: readonly Fact[]): SessionOrigin {
  let { firstAt, ownFrom, forked, lastCopy, repo, cwd } = before;
  for (const fact of facts) {
    if (fact.kind === "row") continue;
    const { at } = fact;
    firstAt = Math.min(firstAt ?? at, at);
    if (isOwn(fact)) ownFrom = Math.min(ownFrom ?? at, at);
    if (fact.kind === "start" && fact.origin === "fork") forked = true;
    if (fact.kind === "response" && fact.madeIn) {
      const later = !lastCopy || at > lastCopy.at || (at === lastCopy.at && fact.madeIn > lastCopy.value);
      if (later) lastCopy = { at, value: fact.madeIn };
    }
    repo = earlier(repo, at, fact.place?.repo);
    cwd = earlier(cwd, at, fact.place?.cwd);
  }
  return { ...before, firstAt, ownFrom, forked, lastCopy, repo, cwd };
}

/** Transcript rows up to this time are known to be a fork's copies, whether or not their parent is stored. */
export function copiedUntil({ forked, ownFrom, lastCopy, inheritedThrough }: SessionOrigin): number | undefined {
  const beforeStart = forked && ownFrom !== undefined ? ownFrom - 1 : undefined;
  const bounds = [beforeStart, lastCopy?.at, inheritedThrough].filter((at) => at !== undefined);
  return bounds.length > 0 ? Math.max(...bounds) : undefined;
}

/** Claude Code keeps a project's worktrees in its `.claude/worktrees`. */
const WORKTREES = /[\\/]\.claude[\\/]worktrees[\\/]/i;
/** A drive, also as WSL mounts it, or a network share. */
const WINDOWS_PATH = /^(?:[a-z]:[\\/]|\/mnt\/[a-z]\/|\\\\(?!wsl))/i;

/** The repository, else the name of the folder in which the session began. Windows ignores the case of a folder's name. */
export function projectOf({ repo, cwd }: SessionOrigin): string | undefined {
  const [folder = ""] = cwd?.value.split(WORKTREES) ?? [];
  const name = repo?.value ?? folder.split(/[\\/]/).findLast(Boolean)?.slice(0, 200);
  const isRemote = name?.includes("/");
  return !isRemote && WINDOWS_PATH.test(cwd?.value ?? "") ? name?.toLowerCase() : name;
}
