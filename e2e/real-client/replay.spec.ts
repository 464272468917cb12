import { existsSync, readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { verdictOf } from "@/collector/replay/judge";
import { expect, test } from "../support";
import { runScenario } from "./run-scenario";
import { ANSWERS, BLOCKED_PROMPTS, EVENTS, hookAnswers, TIMEOUT_SECONDS } from "./scenarios/hook-answers";

const jsonLines = (text: string) => text.split("\n").flatMap((line) => (line.startsWith("{") ? JSON.parse(line) : []));

test("replay gives a hook what the client gave it, and comes to the client's verdicts", async ({ product }) => {
  await product.must("install");
  const env = { HOOKSCOPE_MANAGED_DIR: product.env.HOOKSCOPE_MANAGED_DIR };
  const { projectDir, output } = await runScenario(hookAnswers, { home: product.home, env });
  await product.must("flush");
  await product.settled();
  product.spawnOptions.cwd = projectDir;
  const replay = async (event: string, ...rest: string[]) =>
    JSON.parse(await product.must("replay", "--event", event, "--json", "--timeout", `${TIMEOUT_SECONDS}`, ...rest));
  const read = (...path: string[]) => readFileSync(join(projectDir, ...path), "utf8");

  const messages = jsonLines(output);
  const withdrawn = messages.filter(({ type }) => type === "control_cancel_request").map((one) => one.request_id);
  const prompted = messages
    .filter((one) => !withdrawn.includes(one.request_id))
    .map((one) => one.request?.input?.command);
  const deferred = messages.map((one) => one.deferred_tool_use?.input?.command);
  function clientVerdict(name: string) {
    if (name.startsWith("prompt")) return BLOCKED_PROMPTS.includes(name) ? "blocked" : "allowed";
    if ([...prompted, ...deferred].includes(`touch ${name}`)) return "asked";
    return existsSync(join(projectDir, name)) ? "allowed" : "blocked";
  }

  // The same hooks change nothing, so the record of each action agrees with its verdict.
  for (const event of EVENTS) {
    const { changed, blocked } = await replay(event, "--save", `${event}.jsonl`, "--", "sh", `${event}.sh`);
    expect.soft(changed, event).toEqual([]);
    expect.soft(blocked > 0, event).toBe(event !== "PostToolUse");
  }
  for (const [event, answers] of Object.entries(ANSWERS)) {
    const saved = new Map(jsonLines(read(`${event}.jsonl`)).map(({ summary, verdict }) => [summary, verdict]));
    const names = Object.keys(answers);
    expect
      .soft(names.map((name) => `${name}: ${verdictOf(event, saved.get(`touch ${name}`))}`))
      .toEqual(names.map((name) => `${name}: ${clientVerdict(name)}`));
    const given = (folder: string) =>
      readdirSync(join(projectDir, folder, event)).map((file) => read(folder, event, file));
    expect.soft(given("given1").sort()).toEqual(given("given").sort());
  }

  // After a call, the client notes each objection in the transcript.
  const [{ input }] = jsonLines(read("PostToolUse.jsonl"));
  const objections = jsonLines(readFileSync(input.transcript_path, "utf8")).flatMap(({ attachment }) =>
    attachment?.type === "hook_blocking_error" && attachment.hookEvent === "PostToolUse" ? attachment.toolUseID : [],
  );
  const { feedback } = await replay("PostToolUse", "--", "sh", "PostToolUse.sh");
  expect(objections).toHaveLength(2);
  expect(feedback.map(({ toolUseId }) => toolUseId).sort()).toEqual(objections.sort());

  // What a rule, a person or the hook of another event refused is no news, whatever this hook says.
  const changes = async (...command: string[]) => {
    const { changed } = await replay("PreToolUse", "--", ...command);
    return Object.fromEntries(changed.map(({ summary, was, now }) => [summary.replace("touch ", ""), `${was} ${now}`]));
  };
  const [silent, strict] = [await changes("true"), await changes("sh", "-c", "exit 2")];
  const stopped = Object.keys(ANSWERS.PreToolUse).filter((name) => clientVerdict(name) !== "allowed");
  expect(silent).toEqual(Object.fromEntries(stopped.map((name) => [name, `${clientVerdict(name)} allowed`])));
  expect(strict).toMatchObject({ silent: "allowed blocked", ask: "asked blocked", requestSilent: "asked blocked" });
  for (const name of ["deniedByRule", "requestRefused", "requestDeny", "exit2"]) expect(strict[name]).toBeUndefined();
});
