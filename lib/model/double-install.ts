import { groupBy } from "@/lib/common/lists";

/** A hook event as one installation reported it: the hook in settings, the plugin's, or an `http` hook. */
export interface HookReport {
  via: string;
  atMs: number;
  /** The same for reports that say the same. */
  contentHash: string;
}

const MAX_APART_MS = 10_000;

/**
 * With two installations each event is reported twice. Pairing the reports one to one, rather than silencing a hook,
 * loses nothing in a session that runs only one, and equal events of one hook each count.
 * Gives each second copy among `arrivals` with its first, which is one of `unpaired` or an earlier arrival.
 */
export function pairCopies<T extends HookReport>(unpaired: readonly T[], arrivals: readonly T[]): Map<T, T> {
  const waiting: Map<string, T[]> = groupBy(unpaired, (report) => report.contentHash);
  const pairs = new Map<T, T>();
  for (const report of arrivals) {
    const equal = waiting.get(report.contentHash) ?? [];
    const first = equal.find(({ via, atMs }) => via !== report.via && Math.abs(atMs - report.atMs) < MAX_APART_MS);
    if (first) {
      pairs.set(report, first);
      equal.splice(equal.indexOf(first), 1);
    } else equal.push(report);
    waiting.set(report.contentHash, equal);
  }
  return pairs;
}
