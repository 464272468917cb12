import { counted, digits } from "@/lib/common/wording";
import type { ChangedFile, Changes, PossibleChange, SessionCommit, SessionPullRequest } from "./api/changes";
import { parsePullRequestUrl } from "./changes";

/** `example/shop#482` */
export function pullRequestLabel(url: string): string {
  const address = parsePullRequestUrl(url);
  return address ? `${address.repository}#${address.number}` : "None";
}

export const fileLabel = ({ path }: ChangedFile): string => path ?? "Files whose names are not on record";

export const lineCountsLabel = ({ added, removed }: Pick<ChangedFile, "added" | "removed">): string =>
  added === null || removed === null ? "lines unknown" : `+${digits(added)} −${digits(removed)}`;

/** What the reader must know to compare a file's counts with git. */
export const fileNotes = ({ created, edits, net, added, alsoWithoutDiff }: ChangedFile): string[] =>
  [
    created && "new",
    added === null || edits === 1 ? counted(edits, "edit") : `${net ? "net" : "sum"} of ${digits(edits)} edits`,
    alsoWithoutDiff && "may have other changes",
  ].filter((note) => note !== false);

export const allCommits = ({ commits, otherCommits }: Changes): SessionCommit[] =>
  [...commits, ...otherCommits].sort((a, b) => Date.parse(a.at) - Date.parse(b.at) || +b.replaced - +a.replaced);

export const commitNotes = ({ action, replaced, branch }: SessionCommit): string[] =>
  [branch, action !== "committed" && action, replaced && "replaced by an amendment"].filter(
    (note) => typeof note === "string",
  );

export const actionsLabel = ({ actions }: SessionPullRequest): string => actions.join(", ").replaceAll("-", " ");

export const targetsLabel = ({ paths, unnamed }: PossibleChange): string =>
  [...paths, ...(unnamed ? ["files that it does not name"] : [])].join(", ");

/** What the lists leave out. */
export const changeNotes = ({ unappliedEdits, unreadCommands }: Changes): string[] =>
  [
    unappliedEdits > 0 && `${counted(unappliedEdits, "edit")} did not go through.`,
    unreadCommands > 0 &&
      `${counted(unreadCommands, "command")} whose text is not on record may have changed files too.`,
  ].filter((note) => note !== false);

/** The changes as plain lines under headings, for a terminal or a document. Empty groups are left out. */
export function describeChanges(changes: Changes): { title: string; lines: string[] }[] {
  const line = (...parts: (string | null)[]) => parts.filter(Boolean).join(" · ");
  const groups = {
    "Files changed": changes.files.map((file) => line(fileLabel(file), lineCountsLabel(file), ...fileNotes(file))),
    "May have changed, with no diff": changes.possibleChanges.map((call) => line(targetsLabel(call), call.summary)),
    Commits: allCommits(changes).map((commit) =>
      line(commit.sha ?? "no hash printed", commit.subject, ...commitNotes(commit)),
    ),
    "Pull requests": changes.pullRequests.map((pr) => line(pr.url ?? `#${pr.number}`, actionsLabel(pr))),
  };
  return Object.entries(groups).flatMap(([title, lines]) => (lines.length > 0 ? { title, lines } : []));
}
