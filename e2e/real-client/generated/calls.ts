import { bash, type Reply, read, type ToolCall, work, write } from "../scenario";
import type { Choices } from "./choices";
import { GUARDS, SKILLS } from "./project";

const mcp = (tool: string, fails?: boolean): ToolCall => ({
  name: `mcp__tracker__${tool}`,
  input: { key: "SHOP-12" },
  fails,
});

/** A call that needs nobody's answer and ends by itself. */
export const plainCall = (choices: Choices): ToolCall =>
  choices.oneOf([
    [4, () => read(choices.pick(["README.md", "src/cart.js", "src/tax.js"]))],
    [1, () => read("src/missing.js", { fails: true })],
    [2, () => write(`src/${choices.name("part")}.js`, "export {};\n")],
    [2, () => bash("echo checked")],
    [3, () => work(choices.name("check"), { fails: choices.chance(0.3) })],
    [2, () => mcp("get_issue")],
    [1, () => mcp("close_issue", true)],
    [1, () => bash("rm -r build", { blocked: { by: "rule" } })],
    [1, () => read("config/private.txt", { blocked: { by: "rule" } })],
    [1, () => bash(`sh ${GUARDS.exit.word}`, { blocked: { by: "hook", reason: GUARDS.exit.reason } })],
    [1, () => write(`${GUARDS.json.word}.json`, "{}\n", { blocked: { by: "hook", reason: GUARDS.json.reason } })],
  ]);

/** One call, or several in parallel. */
export const plainReply = (choices: Choices): Reply => ({
  text: choices.chance(0.3) ? "Let me look." : undefined,
  tools: choices.some(1, choices.pick([1, 1, 4]), () => plainCall(choices)),
});

export const changeFolder = (choices: Choices): ToolCall => bash(`cd $CWD${choices.pick(["", "/src", "/build"])}`);

export const useSkill = (choices: Choices): ToolCall => ({ name: "Skill", input: { skill: choices.pick(SKILLS) } });

/** A command that no rule covers. */
export const needsApproval = (choices: Choices, rest: Partial<ToolCall>): ToolCall =>
  bash(`mkdir $CWD/${choices.name("folder")}`, rest);

export const backgroundCommand = (choices: Choices, gate: string): ToolCall =>
  work(gate, { fails: choices.chance(0.4) }, { run_in_background: true });

const MOST_LEVELS = 2;

/** With a gate it runs in the background and waits there, in a command or before its report. */
export function subagent(choices: Choices, gate?: string, level = 1): ToolCall {
  const task = choices.name("task");
  const replies = choices.some(0, 2, () => plainReply(choices));
  if (level < MOST_LEVELS && choices.chance(0.25)) replies.push({ tools: [subagent(choices, undefined, level + 1)] });
  // Work that it has started would wake a subagent that failed.
  const fails = replies.every(({ tools }) => !tools?.[0]?.subagent) && choices.chance(0.15);
  return {
    name: "Agent",
    fails,
    input: {
      description: `Work on ${task}`,
      prompt: `Do ${task} and report.`,
      subagent_type: "general-purpose",
      run_in_background: gate !== undefined,
    },
    subagent: [...replies, fails ? { error: true, gate } : { text: `Report on ${task}.`, gate }],
  };
}
