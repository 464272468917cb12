import fs from "node:fs";
import { jsonl, put } from "./machine";

let events = 0;
let lastMs = 0;

/** Each is later than the last, as the turns of a real session are. */
function nextTime(): Date {
  while (Date.now() <= lastMs);
  lastMs = Date.now();
  return new Date(lastMs);
}

/** A prompt that is one word, as a hook's event and as a row of the transcript. It starts no uploader. */
export function turn(m, word, options = {}) {
  const { hasHook = true, via = "settings", at = nextTime(), cwd = m.project, file = m.transcript() } = options;
  if (!fs.existsSync(file)) put(file, "");
  const id = options.id ?? word;
  const message = { role: "user", content: `Text of ${word}` };
  fs.appendFileSync(file, jsonl([m.row(id, { cwd, message, timestamp: at.toISOString() })]));
  if (!hasHook) return;
  const path = m.leave(`${++events}-0.${via}`, { hook_event_name: "UserPromptSubmit", prompt: word, cwd });
  // In the middle of its millisecond, since a file's time is set in seconds and rounded down.
  const seconds = (at.getTime() + 0.5) / 1000;
  fs.utimesSync(path, seconds, seconds);
}

/** The words of the turns that a server has, from each source. */
export const saidTo = (server) => ({
  hooks: server.records("hook").map(({ payload }) => payload.prompt),
  rows: server.records("transcript").flatMap(({ payload }) => payload.uuid ?? []),
});

export const flush = (m) => m.cli("flush", "--wait", "0.1");

/** Makes this the server's only valid token. */
export function addToken(server, token, person) {
  server.people[token] = person;
  server.tokens = [token];
  return server;
}
