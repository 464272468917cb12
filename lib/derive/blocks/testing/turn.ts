import { PROJECT, snapshotOf } from "@/lib/rules/testing/calls";

export const START = Date.UTC(2027, 0, 1, 12);

const FIELDS = { Bash: "command", WebFetch: "url", AskUserQuestion: "question", Agent: "subagent_type" };
const REFUSALS = {
  rule: "Permission to use Bash with command … has been denied.",
  hook: "PreToolUse:Bash hook error: Not today",
  user: "The user doesn't want to proceed with this tool use.",
};

/** Like `rule Bash rm -r build`: who denied it (or `ran`, or `approved` after a wait), the tool, and its input. ` := ` starts a file's content, and ` => ` the output, or the error of a call that `failed`. */
function callEvents(text: string, tool_use_id: string) {
  const [outcome, tool_name, ...rest] = text.split(" ");
  const [input, output] = rest.join(" ").split(" => ");
  const [aim, content] = input.split(" := ");
  const call = { tool_name, tool_use_id, tool_input: { [FIELDS[tool_name] ?? "file_path"]: aim, content } };
  const refusal = REFUSALS[outcome];
  return [
    { hook_event_name: "PreToolUse", ...call },
    ...(outcome === "approved" || outcome === "user" ? [{ hook_event_name: "PermissionRequest", ...call }] : []),
    refusal
      ? { hook_event_name: "PostToolBatch", tool_calls: [{ ...call, tool_response: refusal }] }
      : outcome === "failed"
        ? { hook_event_name: "PostToolUseFailure", ...call, error: `Exit code 1\n${output}` }
        : { hook_event_name: "PostToolUse", ...call, duration_ms: 0, tool_response: output && { stdout: output } },
  ];
}

export function settingsRecord(session_id: string, layers: Record<string, object>, at = START - 1000) {
  const payload = { type: "settings", session_id, snapshot: snapshotOf(layers) };
  return { id: `settings-${at}`, at: new Date(at).toISOString(), source: "collector", payload };
}

/** The hook records of one turn, two seconds apart. Its calls are `SESSION-0`, `SESSION-1` and so on. */
export function turnRecords(session_id: string, calls: string[], closing: string | null = "Done.") {
  const events = [
    { hook_event_name: "UserPromptSubmit", prompt: "Tidy up" },
    ...calls.flatMap((call, index) => callEvents(call, `${session_id}-${index}`)),
    ...(closing === null ? [] : [{ hook_event_name: "Stop", last_assistant_message: closing }]),
  ];
  return events.map((event, index) => ({
    id: `event-${index}`,
    at: new Date(START + index * 2000).toISOString(),
    payload: { session_id, prompt_id: `${session_id}-prompt`, cwd: PROJECT, ...event },
  }));
}

/** Several turns, ten minutes apart. The calls of the second are `SESSION.1-0` and so on. */
export const sessionRecords = (session_id: string, turns: string[][]) =>
  turns.flatMap((calls, turn) =>
    turnRecords(`${session_id}.${turn}`, calls).map(({ id, at, payload }) => ({
      id: `${turn}-${id}`,
      at: new Date(Date.parse(at) + turn * 600_000).toISOString(),
      payload: { ...payload, session_id },
    })),
  );
