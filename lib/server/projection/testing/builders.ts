import { selectTranscriptRow } from "@/lib/sources/transcript/select";

let made = 0;

export const secondsIn = (seconds: number) => new Date(Date.UTC(2027, 0, 1) + seconds * 1000).toISOString();

/** Builds one session's records. Each takes its time in seconds from the session's start. */
export function sessionRecords(sessionId: string) {
  const hook = (seconds: number, name: string, fields = {}) => ({
    id: `hook-${made++}`,
    at: secondsIn(seconds),
    payload: { session_id: sessionId, cwd: "/work/shop", hook_event_name: name, ...fields },
  });
  const row = (seconds: number, fields) =>
    selectTranscriptRow({ sessionId, uuid: `row-${made++}`, timestamp: secondsIn(seconds), ...fields }, null);
  return {
    hook,
    row,
    prompt: (seconds: number, content: string, fields = {}) =>
      row(seconds, { type: "user", message: { content }, ...fields }),
    answer: (seconds: number, id: string, usage, { model = "claude-opus-5", content = [], ...fields } = {}) =>
      row(seconds, { type: "assistant", requestId: `req-${id}`, message: { id, model, content, usage }, ...fields }),
    totals: (seconds: number, modelUsage) =>
      selectTranscriptRow({ sessionId, type: "cost-state", modelUsage }, secondsIn(seconds)),
    log: (seconds: number, name: string, fields = {}) => ({
      id: `log-${made++}`,
      at: secondsIn(seconds),
      source: "otlp",
      payload: { "session.id": sessionId, "event.name": name, ...fields },
    }),
  };
}
