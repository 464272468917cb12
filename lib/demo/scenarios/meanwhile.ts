import { MINUTE_MS, SECOND_MS } from "@/lib/common/time";
import { inBackground, notifyLater } from "../simulator/background";
import { act } from "../simulator/run-calls";
import { delegateInBackground } from "../simulator/subagents";
import { bash, changeFolder, grep, read, write } from "../simulator/tools";
import { answer, typedDuring, typeSkill } from "../simulator/turns";
import { type Episode, followUp, runCheck, runTests } from "./work";

const auditMeanwhile: Episode = (session, task) => {
  followUp(session, "Have the callers audited, and get on with the tests meanwhile.");
  const audit = delegateInBackground(session, {
    type: "general-purpose",
    description: "Audit the callers",
    prompt: `Check each caller of ${task.symbol} against the change in ${task.path}.`,
    steps: [[grep(session, task.symbol, [task.path])], [read(session, task.path, task.source)]],
    report: "No caller relies on the old behaviour.",
  });
  act(session, [audit]);
  act(session, [write(session, task.testPath, task.test)], "While that runs, I'll write the test.");
  act(session, [runTests(session)]);
  act(session, [runCheck(session)]);
  answer(session, "The tests and the static checks pass.");
  notifyLater(session, () => answer(session, "The audit is back: no caller relies on the old behaviour."));
};

const buildMeanwhile =
  (meanMs: number, exitCode: number): Episode =>
  (session) => {
    followUp(session, "Build the image in the background, and run the tests.");
    // The false positive of the first guard in docs/write-a-guard.md.
    const build = bash("docker build --target production .", "Build the image", "", meanMs);
    act(session, [inBackground(session, build, exitCode)]);
    act(session, [runTests(session)]);
    act(session, [runCheck(session)]);
    const outcome = exitCode === 0 ? "The image is built." : `The build failed with exit code ${exitCode}.`;
    answer(session, `The tests pass. ${session.background.length > 0 ? "The build is still running." : outcome}`);
    notifyLater(session, () => answer(session, outcome));
  };

const addToRequest: Episode = (session) => {
  followUp(session, "Run the whole suite once more.");
  act(session, [typedDuring(session, runTests(session), "And the static checks, please.")]);
  act(session, [runCheck(session)]);
  answer(session, "The suite and the static checks pass.");
};

const interruptTests: Episode = (session, task) => {
  const { testCommand, passed } = session.project;
  followUp(session, "Does it still pass?");
  act(session, [{ ...runTests(session), interrupted: true }]);
  followUp(session, "That takes too long. Only the one file.");
  act(session, [bash(`${testCommand} ${task.testPath}`, "Run one test file", passed(3), 2 * SECOND_MS)]);
  answer(session, `\`${task.testPath}\` passes.`);
};

const lookInFolder: Episode = (session, task) => {
  const folder = task.path.slice(0, task.path.lastIndexOf("/"));
  followUp(session, "What else is in that folder?");
  act(session, [changeFolder(session, folder)]);
  act(session, [bash("ls", "List the folder", task.path.slice(folder.length + 1))]);
  act(session, [changeFolder(session, "")]);
  answer(session, `\`${folder}\` holds nothing else that the change touches.`);
};

const typeChangelog: Episode = (session, task) => {
  session.wait(30 * SECOND_MS);
  typeSkill(session, "changelog");
  act(session, [bash("git log --oneline -5", "List the last commits", `${session.random.hex(7)} ${task.title}`)]);
  answer(session, `For the changelog: ${task.title}.`);
};

/** What goes on beside a turn's own calls: background work, and what the person does meanwhile. */
export const MEANWHILE = [
  auditMeanwhile,
  buildMeanwhile(8 * SECOND_MS, 1),
  buildMeanwhile(3 * MINUTE_MS, 0),
  addToRequest,
  interruptTests,
  lookInFolder,
  typeChangelog,
];
