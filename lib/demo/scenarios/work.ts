import { SECOND_MS } from "@/lib/common/time";
import type { PlannedCall } from "../simulator/call";
import { gitCommit, linkPullRequest } from "../simulator/git";
import { act } from "../simulator/run-calls";
import type { Session } from "../simulator/session";
import { delegate } from "../simulator/subagents";
import { bash, edit, grep, mcp, read, skill, webFetch, write } from "../simulator/tools";
import { answer, ask, nameSession } from "../simulator/turns";
import { HAIKU } from "../team/people";
import type { Task } from "../team/project";
import { STOREFRONT } from "../team/storefront";

/** A stretch of a session, from one prompt to a few. */
export type Episode = (session: Session, task: Task) => void;

/** The person reads the last answer, and types the next prompt. */
export function followUp(session: Session, prompt: string) {
  session.wait(55 * SECOND_MS);
  ask(session, prompt);
}

export const runTests = ({ project, random }: Session): PlannedCall =>
  bash(project.testCommand, "Run the tests", project.passed(random.between(48, 320)), 11 * SECOND_MS);

/** A call that no rule allows, which a person approves unless the mode decides for them. */
export const approved = ({ permissionMode }: Session, call: PlannedCall): PlannedCall => ({
  ...call,
  asks: !["auto", "bypassPermissions"].includes(permissionMode),
});

export const runCheck = (session: Session): PlannedCall =>
  approved(session, bash(session.project.checkCommand, "Run the static checks", "", 6 * SECOND_MS));

const search = (session: Session, task: Task) => grep(session, task.symbol, [task.path, task.testPath]);

const readAround = (session: Session, task: Task): PlannedCall[] =>
  [[task.path, task.source], ...Object.entries(session.project.files)]
    .slice(0, session.random.between(1, 3))
    .map(([path = "", content]) => read(session, path, content));

const pickTicket = ({ random }: Session): string => `DEMO-${random.between(100, 999)}`;

/** An issue comes with every comment that it ever had. */
const getIssue = (key: string, { title }: Task): PlannedCall => ({
  ...mcp("tracker", "get_issue", { key }, JSON.stringify({ key, title, state: "In progress" })),
  unshownTokens: 21_000,
});

export function investigate(session: Session, task: Task) {
  const isFirst = session.truth.prompts === 0;
  ask(session, task.prompt);
  if (isFirst && !session.person.headless) nameSession(session, task.title);
  if (isFirst && session.project === STOREFRONT)
    act(session, [getIssue(pickTicket(session), task)], "I'll read the ticket first.");
  act(session, [search(session, task)], `I'll start from \`${task.symbol}\`.`);
  act(session, readAround(session, task));
}

export function implement(session: Session, task: Task) {
  const { project, random } = session;
  investigate(session, task);
  act(session, [edit(session, task)], task.finding);
  if (random.chance(0.3)) {
    act(session, [{ ...runTests(session), error: `Exit code 1\n${project.failed(task)}` }]);
    act(session, [write(session, task.testPath, task.test)], "The test's set-up predates this change. I'll update it.");
  }
  act(session, [runTests(session)]);
  const change = `\`\`\`${project.language}\n${task.after}\n\`\`\``;
  answer(
    session,
    `## ${task.title}\n\n${task.finding}\n\nThe change is in \`${task.path}\`:\n\n${change}\n\nAll tests pass.`,
  );
}

export const addTest: Episode = (session, task) => {
  followUp(
    session,
    session.random.pick(["Add a test that would have caught this.", "Good. Is that covered by a test?"]),
  );
  if (session.random.chance(0.3)) {
    const error = `File does not exist. Note: your current working directory is ${session.cwd}.`;
    act(session, [{ ...read(session, task.testPath), error }]);
  }
  act(session, [write(session, task.testPath, task.test)]);
  act(session, [runTests(session), runCheck(session)]);
  answer(session, `I added \`${task.testPath}\`. It fails without the change and passes with it.`);
};

export const review: Episode = (session, task) => {
  followUp(session, "Do we make the same mistake anywhere else? Have the change reviewed too.");
  const explore = delegate(session, {
    type: "Explore",
    model: HAIKU,
    description: "Look for the same pattern",
    prompt: `Find code that is built like ${task.symbol} in ${task.path}.`,
    steps: [[search(session, task)], readAround(session, task)],
    report: `Only \`${task.path}\` had it.`,
  });
  const reviewer = delegate(session, {
    type: "code-reviewer",
    description: "Review the change",
    prompt: `Review the uncommitted change for: ${task.title}`,
    steps: [[bash("git diff", "Show the change", `-${task.before}\n+${task.after}`)], [runTests(session)]],
    report: "The change is correct and small. I have no objections.",
  });
  act(session, [explore, reviewer], "I'll have both done side by side.");
  answer(session, `- **Elsewhere:** only \`${task.path}\` had it.\n- **Review:** no objections.`);
};

export const commit: Episode = (session, task) => {
  followUp(session, session.random.pick(["Commit and push.", "Looks good, ship it.", "commit this"]));
  const sha = session.random.hex(7);
  const name = session.random.pick(["commit-message", "commit-message", "changelog"]);
  act(session, [skill(session, name)]);
  act(session, [gitCommit(sha, task, name === "changelog")]);
  act(session, [approved(session, bash("git push", "Push the branch", `${task.branch} -> ${task.branch}`, 1800))]);
  linkPullRequest(session, Number.parseInt(sha.slice(0, 3), 16) + 1);
  answer(session, `Pushed to \`${task.branch}\`.`);
};

const updateTicket: Episode = (session, task) => {
  const key = pickTicket(session);
  const comment = mcp("tracker", "add_comment", { key, body: task.finding }, "Comment added.");
  followUp(session, `Write up the cause on ${key}.`);
  act(session, [getIssue(key, task)]);
  if (session.random.chance(0.25)) act(session, [{ ...comment, error: "MCP error -32001: Request timed out" }]);
  act(session, [comment]);
  answer(session, `${key} now explains the cause.`);
};

const CONVENTIONS = Array.from(
  { length: 24 },
  (_, index) => `- Decision ${index + 1} stands until the handbook says otherwise.`,
).join("\n");

/** It reads one file twice. */
export const consultDocs: Episode = (session, task) => {
  const { docsUrl } = session.project;
  followUp(session, "Does that agree with our engineering handbook?");
  const conventions = read(session, "docs/conventions.md", CONVENTIONS);
  act(session, [conventions]);
  act(session, [
    webFetch(docsUrl, `What does it advise for: ${task.title}?`, "It advises the same approach."),
    conventions,
  ]);
  answer(session, `Yes. [The handbook](${docsUrl}) advises the same approach.`);
};

export const explain: Episode = (session, task) => {
  followUp(session, session.random.pick(["Remind me why that happened?", "Sum it up for the pull request."]));
  answer(
    session,
    `### Cause\n\n${task.finding}\n\n### How to check\n\n1. Check out \`${task.branch}\`.\n2. Run \`${session.project.testCommand}\`.`,
  );
};

export const EVERYDAY = [addTest, addTest, review, updateTicket, consultDocs, explain];
