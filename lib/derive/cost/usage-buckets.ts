import { groupBy, sumOf } from "@/lib/common/lists";
import type { RequestRow, UsageBucketRow } from "@/lib/model/rows";
import { bucketOf, promptTokens } from "@/lib/model/usage";
import type { EnvironmentAt } from "../environment";

export const unpricedTokensOf = (request: RequestRow): number =>
  request.costNanos === undefined ? promptTokens(request) + request.output : 0;

export function usageBucketsOf(requests: RequestRow[], environmentAt: EnvironmentAt): UsageBucketRow[] {
  const groups = groupBy(requests, ({ at, credential, model, agentType, cause, ttl }) =>
    JSON.stringify([bucketOf(at), environmentAt(at).branch, credential, model, agentType, cause, ttl]),
  );
  return Array.from(groups.values(), (group) => {
    const [{ at, credential, model, agentType, cause, ttl }] = group;
    const sum = (column: keyof UsageBucketRow & keyof RequestRow) =>
      sumOf(group, (request) => Number(request[column] ?? 0));
    return {
      at: bucketOf(at),
      branch: environmentAt(at).branch,
      credential,
      model,
      agentType,
      cause,
      requests: group.filter((request) => request.thread !== "unitemised").length,
      input: sum("input"),
      output: sum("output"),
      cacheRead: sum("cacheRead"),
      cacheWrite5m: sum("cacheWrite5m"),
      cacheWrite1h: sum("cacheWrite1h"),
      unpricedTokens: sumOf(group, unpricedTokensOf),
      inputNanos: sum("inputNanos"),
      outputNanos: sum("outputNanos"),
      cacheReadNanos: sum("cacheReadNanos"),
      cacheWriteNanos: sum("cacheWriteNanos"),
      costNanos: sum("costNanos"),
      rewrittenTokens: sum("rewrittenTokens"),
      avoidableNanos: sum("avoidableNanos"),
      ttl,
      ttlWriteNanos: sum("ttlWriteNanos"),
      ttlGapTokens: sum("ttlGapTokens"),
      ttlGapNanos: sum("ttlGapNanos"),
    };
  });
}
