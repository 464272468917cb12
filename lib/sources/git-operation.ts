import {
  COMMIT_ACTIONS,
  type Commit,
  type GitOperation,
  PULL_REQUEST_ACTIONS,
  type PullRequest,
  parsePullRequestUrl,
} from "@/lib/model/changes";
import { isJsonObject, type JsonObject } from "@/lib/model/record";
import { countOf, nameOf, objectOf } from "./fields";

const SHA = /^[0-9a-f]{4,64}$/;

function commitOf(commit: unknown): Commit | undefined {
  if (!isJsonObject(commit)) return undefined;
  const kind = COMMIT_ACTIONS.find((action) => action === commit.kind) ?? "committed";
  return { sha: nameOf(commit.sha)?.match(SHA)?.[0], kind, branch: nameOf(commit.branch) };
}

function pullRequestOf(pr: JsonObject): PullRequest | undefined {
  const address = parsePullRequestUrl(pr.url);
  const number = address?.number ?? countOf(pr.number);
  const action = PULL_REQUEST_ACTIONS.find((known) => known === pr.action) ?? "edited";
  return number ? { number, url: address?.url, action } : undefined;
}

/** Only values of a fixed form are taken over, so what this gives is also what the metadata level keeps. */
export function gitOperationOf(operation: unknown): GitOperation | undefined {
  if (!isJsonObject(operation)) return undefined;
  const [commit, pr] = [commitOf(operation.commit), pullRequestOf(objectOf(operation.pr))];
  const branch = nameOf(objectOf(operation.push).branch);
  return commit || pr ? { commit, pr, push: branch ? { branch } : undefined } : undefined;
}

export const linkedPullRequestOf = (row: JsonObject): PullRequest | undefined =>
  pullRequestOf({ number: row.prNumber, url: row.prUrl, action: "linked" });
