import { groupBy } from "@/lib/common/lists";
import type { ToolBucketRow } from "@/lib/model/rows";
import type { StoredSpan } from "@/lib/model/span";
import { countedAs, countedOutcome } from "@/lib/model/tool-group";
import { bucketOf } from "@/lib/model/usage";
import type { EnvironmentAt } from "../environment";

export function toolBucketsOf(spans: StoredSpan[], environmentAt: EnvironmentAt): ToolBucketRow[] {
  const groups = groupBy(spans, (span) => {
    const tool = countedAs(span);
    return tool && `${bucketOf(span.startMs)}\n${environmentAt(span.startMs).branch}\n${tool}\n${span.detail}`;
  });
  return Array.from(groups.values(), (group) => {
    const [first] = group;
    const timesOf = (upperBound?: true) =>
      group.flatMap((span) => (span.upperBound === upperBound ? (span.runMs ?? []) : []));
    return {
      at: bucketOf(first.startMs),
      branch: environmentAt(first.startMs).branch,
      tool: countedAs(first) ?? first.name,
      detail: first.detail,
      calls: group.length,
      failed: group.filter((span) => countedOutcome(span) === "failed").length,
      blocked: group.filter((span) => countedOutcome(span) === "blocked").length,
      durationsMs: timesOf(),
      upperBoundsMs: timesOf(true),
    };
  });
}
