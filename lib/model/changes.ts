export interface LineCounts {
  added: number;
  removed: number;
}

/** What an editing tool says of its own work. The counts are absent where its patch does not give them. */
export interface ReportedEdit extends Partial<LineCounts> {
  created?: true;
  /** The call succeeded and left the file as it was, as when a write is held for review. */
  withheld?: true;
}

export const COMMIT_ACTIONS = ["committed", "amended", "cherry-picked", "merged"] as const;

export const PULL_REQUEST_ACTIONS = [
  "created",
  "linked",
  "edited",
  "commented",
  "ready",
  "draft",
  "merged",
  "closed",
  "reopened",
  "auto-merge-enabled",
  "auto-merge-disabled",
] as const;

export interface Commit {
  sha?: string;
  kind: (typeof COMMIT_ACTIONS)[number];
  branch?: string;
}

export interface PullRequest {
  number: number;
  url?: string;
  action: (typeof PULL_REQUEST_ACTIONS)[number];
}

/** The fields of a command's `gitOperation` that are read, under Claude Code's names. None is content. */
export interface GitOperation {
  commit?: Commit;
  push?: { branch: string };
  pr?: PullRequest;
}

/** These actions show that the pull request is the session's own work, and not one that it only dealt with. */
export const OPENING_ACTIONS: readonly PullRequest["action"][] = ["created", "linked"];

export const PULL_REQUEST_RULE =
  "A request counts toward one pull request: the one opened from its branch, or else the next that its session opened or worked on.";

const MAX_URL_CHARS = 400;
/** As GitHub, GitLab, Gitea, Bitbucket, Azure DevOps and Gerrit spell it. */
const PULL_REQUEST_PATH =
  /^((?:\/[\w.~%+-]+)+?)\/(?:pulls?|merge_requests|pull-requests|pullrequest|\+)\/([1-9]\d{0,8})(?=\/|$)/;

/**
 * An address that names a host, a repository and a number, and nothing else. Credentials, a query and a comment's anchor
 * are dropped, so that it is one key for each pull request, no more private than a project's name, and safe as a link.
 */
export function parsePullRequestUrl(text: unknown): { url: string; repository: string; number: number } | undefined {
  if (typeof text !== "string" || text.length > MAX_URL_CHARS || !URL.canParse(text)) return undefined;
  const { protocol, origin, pathname } = new URL(text);
  const [path, repository, number] = PULL_REQUEST_PATH.exec(pathname) ?? [];
  if (!repository || !/^https?:$/.test(protocol)) return undefined;
  return { url: origin + path, repository: repository.replace(/^\/|\/(-|_git)(?=\/|$)/g, ""), number: Number(number) };
}
