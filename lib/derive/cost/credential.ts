import { groupBy } from "@/lib/common/lists";
import type { FactOf } from "@/lib/model/fact";

/**
 * The credential that a request at some moment used. The row that names it has only the time of the row before it, so
 * it holds after that time, and the one that ends a run can share its time with the one that opens the next.
 */
export function trackCredential(rows: readonly FactOf<"row">[], before: string | undefined) {
  const named = rows.filter((row) => row.credential);
  const changes: FactOf<"row">[] = [];
  for (const together of groupBy(named, (row) => String(row.at)).values()) {
    const last = changes.at(-1)?.credential ?? before;
    const changed = together.find((row) => row.credential !== last);
    if (changed) changes.push(changed);
  }
  const first = before ?? changes[0]?.credential;
  return (at: number): string | undefined => changes.findLast((change) => change.at < at)?.credential ?? first;
}
