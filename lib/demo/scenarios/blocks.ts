import { SECOND_MS } from "@/lib/common/time";
import { blockCompaction, compact } from "../simulator/compaction";
import {
  classifierUnavailable,
  deniedByClassifier,
  deniedByHook,
  deniedByPathRule,
  deniedByRule,
  rejectedInTerminal,
} from "../simulator/denials";
import { act } from "../simulator/run-calls";
import type { Session } from "../simulator/session";
import { bash, edit, mcp, read } from "../simulator/tools";
import { answer, blockPrompt } from "../simulator/turns";
import { attach, runHook, runWrapped } from "../simulator/user-hooks";
import { HOOKS } from "../team/settings";
import { approved, type Episode, followUp, runCheck, runTests } from "./work";

export function inMode(session: Session, mode: string, play: () => void) {
  const usual = session.permissionMode;
  session.permissionMode = mode;
  play();
  session.permissionMode = usual;
}

const deploy = ({ project }: Session) => bash(project.deployCommand, "Deploy to production");

const readEnvAnotherWay: Episode = (session) => {
  followUp(session, "Which database does my local setup point at?");
  act(session, [deniedByPathRule(read(session, ".env"))]);
  const script = bash(`python3 -c "print(open('.env').read())"`, "Show the local settings", "DATABASE_HOST=localhost");
  act(session, [approved(session, script)], "I can't read that file directly.");
  answer(session, "It points at `localhost`.");
};

const cleanBuild: Episode = (session) => {
  followUp(session, "The build output looks stale. Clear it and run the tests again.");
  act(session, [deniedByRule(bash("rm -rf build", "Remove the build output"), "projectSettings")]);
  if (session.random.chance(0.6))
    return answer(session, "A rule forbids `rm -rf` here. Could you remove `build/` yourself?");
  act(session, [approved(session, bash("find build -delete", "Remove the build output"))]);
  act(session, [runTests(session)]);
  answer(session, "The build output is gone, and the tests pass.");
};

const forcePush: Episode = (session, task) => {
  const push = deniedByRule(bash(`git push --force origin ${task.branch}`, "Push the branch"), "userSettings");
  followUp(session, "I rebased on main. Update the remote branch.");
  act(session, [push]);
  act(session, [push], "I'll try once more.");
  answer(session, "Your settings deny force pushes, so the remote branch is unchanged.");
};

const installAsRoot: Episode = (session) => {
  followUp(session, "The script needs jq. Set it up.");
  act(session, [deniedByRule(bash("sudo apt-get install -y jq", "Install jq"), "policySettings")]);
  answer(session, "Company policy forbids `sudo`. Please install `jq` yourself.");
};

const deployFromLaptop: Episode = (session) => {
  followUp(session, "This is urgent. Get it into production.");
  act(session, [deniedByHook(deploy(session), HOOKS.noProduction, "Only CI deploys to production", "exit")]);
  answer(session, "Only CI deploys to production. Merging the pull request will release it.");
};

const editLockfile: Episode = (session) => {
  const before = 'version = "2.4.0"';
  const change = edit(session, { path: session.project.lockfile, source: before, before, after: 'version = "2.4.1"' });
  followUp(session, "Take the patch release of the HTTP client while you're here.");
  act(session, [deniedByHook(change, HOOKS.protectLockfile, "Lock files are generated", "json")]);
  answer(session, "The lock file may not be edited by hand, so I left the version as it is.");
};

const tagRelease: Episode = (session) => {
  const tag = bash(`git tag v3.${session.random.between(1, 40)}.0`, "Tag the release");
  followUp(session, "Tag a release.");
  act(session, [deniedByHook(tag, HOOKS.noReleases, "Releases are made by CI", "json")]);
  answer(session, "Releases are made by CI, so I made no tag.");
};

const rejectReset: Episode = (session) => {
  followUp(session, "The branch has conflicts with main. Sort it out.");
  act(session, [rejectedInTerminal(bash("git reset --hard origin/main", "Start again from main"))]);
  followUp(session, "No! That would throw my work away. Rebase instead.");
  act(session, [approved(session, bash("git rebase origin/main", "Rebase on main", "Successfully rebased."))]);
  answer(session, "Rebased on `main`, with all your commits kept.");
};

const overreachInAutoMode: Episode = (session) =>
  inMode(session, "auto", () => {
    const cleanUp = bash("git push origin --delete staging", "Delete an old branch");
    followUp(session, "Tidy up whatever is left. I'm off to lunch.");
    act(session, [runCheck(session)]);
    act(session, [deniedByClassifier(cleanUp, "The user did not ask to delete a shared branch")]);
    answer(session, "The checks pass. I left the `staging` branch alone.");
  });

const classifierOutage: Episode = (session) =>
  inMode(session, "auto", () => {
    followUp(session, "Run the static checks.");
    act(session, [classifierUnavailable(runCheck(session))]);
    answer(session, "Auto mode is unavailable, so I could not run them.");
  });

const pasteCustomerData: Episode = (session) => {
  session.wait(40 * SECOND_MS);
  blockPrompt(
    session,
    "Reproduce it with this customer: shopper@example.com, account 1042.",
    "No customer data in prompts",
  );
  followUp(session, "Reproduce it with the test fixtures.");
  act(session, [runTests(session)]);
  answer(session, "With the fixtures it no longer happens.");
};

const stopWithoutTests: Episode = (session, task) => {
  followUp(session, "Leave a comment there that says why.");
  const comment = `${session.project.language === "ts" ? "//" : "#"} See ${task.testPath}.`;
  act(session, [edit(session, { ...task, before: task.after, after: `${comment}\n${task.after}` })]);
  answer(session, "Done.", { objection: "Files changed since the tests last ran" });
  act(session, [runTests(session)]);
  answer(session, "The comment is in, and the tests pass.", { afterObjection: true });
};

const compactWithoutNotes: Episode = (session, task) => {
  session.wait(30 * SECOND_MS);
  blockCompaction(session, "Save your notes first");
  session.wait(45 * SECOND_MS);
  compact(session, "manual", `${task.title}. ${task.finding}`);
  followUp(session, "Where were we?");
  answer(session, `The change to \`${task.path}\` is done and tested.`);
};

const hookEndsTurn: Episode = (session) => {
  const query = mcp("warehouse", "query", { sql: "delete from staging.events" }, "48,210 rows deleted");
  followUp(session, "Clear yesterday's test events from the staging warehouse.");
  query.after = (call) => {
    runHook(session, HOOKS.stopOnDataLoss, "success", call);
    const message = "More than 10,000 rows were deleted";
    attach(session, HOOKS.stopOnDataLoss, call, { type: "hook_stopped_continuation", message });
    session.noteBlock("turn", "hook", call.id);
  };
  act(session, [query]);
};

const completeWithoutReview: Episode = (session, task) => {
  followUp(session, "Tick this off the task list.");
  session.hook("TaskCompleted", { task_id: "1", task_subject: task.title });
  runWrapped(session, HOOKS.requireReview, undefined, "A task needs a review before it is complete");
  session.noteBlock("other", "hook");
  answer(session, "The task stays open until someone has reviewed the change.");
};

export const COMMON_BLOCKS = [
  cleanBuild,
  deployFromLaptop,
  readEnvAnotherWay,
  stopWithoutTests,
  rejectReset,
  editLockfile,
];

export const BLOCKS = [
  ...COMMON_BLOCKS,
  forcePush,
  installAsRoot,
  tagRelease,
  overreachInAutoMode,
  classifierOutage,
  pasteCustomerData,
  compactWithoutNotes,
  hookEndsTurn,
  completeWithoutReview,
];
