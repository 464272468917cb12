import { spawn } from "node:child_process";
import { randomUUID } from "node:crypto";
import { createInterface } from "node:readline";
import { inputOf } from "../script";
import { until } from "../until";
import type { Driver, Launch } from "./driver";

const PROTOCOL = "-p --verbose --input-format stream-json --output-format stream-json --permission-prompt-tool stdio";

/** The stream-json protocol that the Agent SDK speaks, with a permission callback. */
export function sdkDriver({ binary, args, cwd, env, script, log }: Launch): Driver {
  const child = spawn(binary, [...PROTOCOL.split(" "), ...args], { cwd, env });
  const send = (message: object) => child.stdin.write(`${JSON.stringify(message)}\n`);
  const say = (content: string) => send({ type: "user", message: { role: "user", content } });
  /** The error, if any, of each request that has been answered. */
  const answered = new Map<string, string | undefined>();
  let results = 0;
  let closed = false;
  child.once("close", () => {
    closed = true;
  });

  const turnsBefore = script.turnsAsked;
  const isStarting = () => script.turnsAsked === turnsBefore && !script.idle;

  const untilOrClosed = (holds: () => unknown, what: unknown) =>
    until(
      () => closed || holds(),
      () => JSON.stringify(what),
    );

  async function control(request: object, mayFail = false) {
    const id = randomUUID();
    send({ type: "control_request", request_id: id, request });
    await untilOrClosed(() => answered.has(id), request);
    if (answered.get(id) && !mayFail) script.problems.push(`${JSON.stringify(request)} failed: ${answered.get(id)}`);
  }

  function decide(requestId: string, request: { tool_use_id: string; input: unknown }) {
    const call = script.calls.byId.get(request.tool_use_id);
    if (call?.declared.answer === "wait") return;
    const answer = call && script.answerPrompt(call, false);
    if (!answer) script.problems.push(`unscripted permission prompt for ${JSON.stringify(request.input)}`);
    const response =
      answer === "yes"
        ? { behavior: "allow", updatedInput: request.input }
        : { behavior: "deny", message: call?.declared.blocked?.reason ?? "No" };
    send({ type: "control_response", response: { subtype: "success", request_id: requestId, response } });
  }

  child.stderr.setEncoding("utf8").on("data", log);
  createInterface(child.stdout).on("line", (line) => {
    log(`${line}\n`);
    const { type, request, request_id, response } = JSON.parse(line);
    // On a resume, a note on abandoned work has a result of its own before the prompt's turn begins.
    if (type === "result" && !isStarting()) results++;
    if (type === "control_response") answered.set(response.request_id, response.error);
    if (request?.subtype === "can_use_tool") decide(request_id, request);
  });

  return {
    person: {
      stopsSubagents: true,
      async type(text) {
        say(text);
        // Lines are read in order, so the answer to this shows that the message is queued.
        await control({ subtype: "mcp_status" });
      },
      interrupt: () => control({ subtype: "interrupt" }),
    },
    async play(step) {
      if (step.via === "sdk") return control({ subtype: "set_model", model: step.model }, Boolean(step.blocked));
      const before = { results, turns: script.turnsAsked };
      if (!step.finish) say(inputOf(step));
      await untilOrClosed(
        () => script.idle && results - before.results >= Math.max(1, script.turnsAsked - before.turns),
        step,
      );
    },
    async finish() {
      child.stdin.end();
      await untilOrClosed(() => false, "it does not exit");
    },
    kill: () => child.kill("SIGKILL"),
  };
}
