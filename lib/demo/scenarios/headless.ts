import { MINUTE_MS } from "@/lib/common/time";
import { deniedByDontAsk, nobodyToAsk } from "../simulator/denials";
import { resumeAfter } from "../simulator/lifecycle";
import { act } from "../simulator/run-calls";
import { announceSwitch, switchModel } from "../simulator/switches";
import { bash, read } from "../simulator/tools";
import { answer, ask } from "../simulator/turns";
import { HAIKU, OPUS } from "../team/people";
import { inMode } from "./blocks";
import { type Episode, runTests } from "./work";

const comment = (branch: string) => bash(`gh pr comment ${branch} --body-file review.md`, "Post the review");

export const reviewPullRequest: Episode = (session, task) => {
  ask(session, `Review the pull request "${task.title}".`);
  act(session, [bash("git diff origin/main", "Show the change", `-${task.before}\n+${task.after}`)]);
  act(session, [read(session, task.path, task.source), runTests(session)]);
  answer(session, `**Approved.** ${task.finding}`);
};

const postWithoutPermission: Episode = (session, task) => {
  ask(session, "Post the review.");
  act(session, [nobodyToAsk(comment(task.branch))]);
  answer(session, "I lack the permission to post it.");
};

const postInDontAskMode: Episode = (session, task) =>
  inMode(session, "dontAsk", () => {
    ask(session, "Post the review.");
    act(session, [deniedByDontAsk(comment(task.branch))]);
    answer(session, "This mode does not let me post it.");
  });

const summariseCheaply: Episode = (session, task) => {
  switchModel(session, HAIKU, "sdk");
  ask(session, "Write one line for the release notes.");
  answer(session, `${task.title}.`);
};

/** A headless resume starts on the default model and restores the session's, with the same estimate twice. */
const reviewAgain: Episode = (session) => {
  resumeAfter(session, session.random.between(20, 90) * MINUTE_MS);
  announceSwitch(session, session.main.model, "resume", OPUS);
  ask(session, "The branch has a new commit. Does your review still hold?");
  act(session, [runTests(session)]);
  answer(session, "Yes, it does.");
};

export const HEADLESS = [postWithoutPermission, summariseCheaply, reviewAgain, postInDontAskMode];
