import type { Task } from "../team/project";
import type { PlannedCall } from "./call";
import type { Session } from "./session";
import { tool } from "./tools";

/** The changelog's line is written by the shell, so it has no diff. */
export function gitCommit(sha: string, { branch, title }: Task, withChangelog: boolean): PlannedCall {
  const command = `${withChangelog ? `echo "- ${title}" >> CHANGELOG.md && ` : ""}git add -A && git commit -m "${title}"`;
  const stdout = `[${branch} ${sha}] ${title}\n 2 files changed`;
  const gitOperation = { commit: { sha, kind: "committed", branch } };
  const response = { stdout, stderr: "", interrupted: false, isImage: false, gitOperation };
  return tool("Bash", { command, description: "Commit the change" }, 250, stdout, response);
}

export function linkPullRequest(session: Session, prNumber: number): void {
  const prRepository = `demo/${session.project.name}`;
  session.observe("transcript", {
    type: "pr-link",
    sessionId: session.id,
    prNumber,
    prUrl: `https://git.example.com/${prRepository}/pull/${prNumber}`,
    prRepository,
    timestamp: new Date(session.nowMs + 1).toISOString(),
  });
}
