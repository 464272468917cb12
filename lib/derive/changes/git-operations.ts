import { byTime, firstOf } from "@/lib/common/lists";
import { OPENING_ACTIONS, type PullRequest } from "@/lib/model/changes";
import type { Fact } from "@/lib/model/fact";
import type { GitOperationRow } from "@/lib/model/rows";
import { COMMAND_TOOLS } from "@/lib/rules/reach/effects";
import { HOOK_LAG_MS } from "../correlate";
import type { EnvironmentAt } from "../environment";
import type { MergedFacts } from "../merge";
import type { Progress } from "../timeline/progress";
import { commitsOf } from "./commits";

const keyOf = ({ url, number }: Partial<PullRequest> | GitOperationRow): string => url ?? `#${number}`;

function pullRequestOf(fact: Fact): PullRequest | undefined {
  if (fact.kind === "row") return fact.pullRequest;
  return fact.kind === "result" ? fact.git?.pr : undefined;
}

/** Adds those that the facts name. Claude Code repeats a `pr-link` row for as long as the session lives, forks included. */
export function withPullRequests(known: string[] | undefined, facts: readonly Fact[]): string[] | undefined {
  const named = facts.flatMap((fact) => pullRequestOf(fact) ?? []).map(keyOf);
  return named.length > 0 ? [...new Set([...(known ?? []), ...named])] : known;
}

/** `known` are the pull requests of earlier segments, and those that a fork inherited. */
export function gitOperationsOf(
  { calls, facts, verdicts }: MergedFacts,
  progress: Progress,
  environmentAt: EnvironmentAt,
  known: string[] = [],
): GitOperationRow[] {
  const rows: GitOperationRow[] = [];
  const addPullRequest = (pr: PullRequest, at: number, spanId?: string, pushedTo?: string) => {
    const headBranch = OPENING_ACTIONS.includes(pr.action) ? (pushedTo ?? environmentAt(at).branch) : undefined;
    rows.push({ at, spanId, kind: "pull_request", ...pr, headBranch });
  };
  const namedFrom = new Map(known.map((key) => [key, -Infinity]));

  for (const call of calls) {
    if (!COMMAND_TOOLS.includes(call.tool)) continue;
    const [at, status] = [call.endAt ?? call.at, progress.ofCall(call)];
    if (status === "blocked" || status === "open") continue;
    for (const { kind: action, branch, sha, subject } of commitsOf(call, status, verdicts))
      rows.push({ at, spanId: call.id, kind: "commit", action, sha, headBranch: branch, subject });
    const git = firstOf(call.results, (result) => result.git);
    if (!git?.pr) continue;
    addPullRequest(git.pr, at, call.id, git.push?.branch ?? git.commit?.branch);
    if (!namedFrom.has(keyOf(git.pr))) namedFrom.set(keyOf(git.pr), call.at);
  }

  for (const { at, pullRequest } of facts.row) {
    // A hook can stamp a quick call's start after the row that the call caused.
    if (!pullRequest || (namedFrom.get(keyOf(pullRequest)) ?? Infinity) <= at + HOOK_LAG_MS) continue;
    addPullRequest(pullRequest, at);
    namedFrom.set(keyOf(pullRequest), at);
  }
  return rows.sort(byTime);
}
