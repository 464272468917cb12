import type { RecordLine } from "@/lib/model/record";

interface CallOptions {
  ms?: number;
  error?: string;
  id?: string;
  response?: unknown;
}

/** Writes a session's hook events a step at a time, a second apart: `hookSession("a").prompt("Hi").stop().take()`. */
export function hookSession(sessionId: string, startMs = Date.now() - 60_000, context = {}) {
  let lines: RecordLine[] = [];
  let atMs = startMs;
  let count = 0;
  let promptId: string | undefined;

  function event(name: string, fields = {}, afterMs = 1000) {
    atMs += afterMs;
    const payload = { session_id: sessionId, prompt_id: promptId, cwd: "/work/shop", hook_event_name: name, ...fields };
    lines.push({ id: `event-${count++}`, at: new Date(atMs).toISOString(), context, payload });
    return session;
  }

  const session = {
    event,
    prompt(prompt: string, id = `prompt-${sessionId}-${count}`) {
      promptId = id;
      return event("UserPromptSubmit", { prompt });
    },
    call(
      tool: string,
      input: object,
      { ms = 100, error, response, id = `toolu_${sessionId}_${count}` }: CallOptions = {},
    ) {
      const fields = { tool_name: tool, tool_input: input, tool_use_id: id };
      event("PreToolUse", fields);
      return event(
        error ? "PostToolUseFailure" : "PostToolUse",
        { ...fields, error, tool_response: response, duration_ms: ms },
        ms,
      );
    },
    /** Stops at a permission prompt. */
    ask(command: string) {
      const fields = { tool_name: "Bash", tool_input: { command } };
      event("PreToolUse", { ...fields, tool_use_id: `toolu_${sessionId}_${count}` });
      return event("PermissionRequest", fields);
    },
    stop: () => event("Stop"),
    end: () => event("SessionEnd", { reason: "other" }),
    /** The events since the last call. */
    take() {
      const taken = lines;
      lines = [];
      return taken;
    },
  };
  return session;
}
