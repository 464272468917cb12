import { hash } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import { buffer } from "node:stream/consumers";
import { gunzipSync } from "node:zlib";
import { onTestFinished } from "vitest";
import { fingerprintOfTokenHash } from "@/lib/common/token-fingerprint";

export const TOKEN = "test-ingest-token";

const sessionOf = ({ payload }) => payload.session_id ?? payload.sessionId;

/** Takes batches as the real server does, and misbehaves on request. */
export async function fakeServer(firstToken = TOKEN) {
  const stored = new Map();
  const state = {
    url: "",
    tokens: [firstToken],
    /** Whose each token is, revoked or not. Null for a server of 0.2.0, which does not tell. */
    people: { [firstToken]: "ada@example.com" },
    policy: { capture: "full", patterns: [], guard: null },
    health: { ok: true, pending: 0 },
    heartbeats: [],
    logsStatus: 200,
    /** Every batch as it came over the wire, stored or not. */
    bodies: [],
    /** Called for each batch. It answers by itself, or returns false to let the server go on. */
    fault: (_response, _body, _store) => false,
    reject: (_line) => null,
    records: (source = undefined) =>
      [...stored.values()].filter((line) => !source || (line.source ?? "hook") === source),
    stop: async () => {
      server.closeAllConnections();
      await once(server.close(), "close");
    },
    start: async (port = Number(new URL(state.url).port)) => {
      await once(server.listen(port, "127.0.0.1"), "listening");
      state.url = `http://127.0.0.1:${server.address().port}`;
    },
  };

  function store(body) {
    const result = { accepted: 0, duplicates: 0, rejected: [] };
    (body ? body.split("\n") : []).forEach((text, index) => {
      const line = JSON.parse(text);
      const key = `${sessionOf(line)} ${line.id}`;
      const reason = state.reject(line);
      if (reason) result.rejected.push({ line: index + 1, reason });
      else if (stored.has(key)) result.duplicates++;
      else result.accepted += stored.set(key, line) && 1;
    });
    return result;
  }

  function identityOf(token) {
    if (!state.people) return {};
    const person = state.people[token];
    const theirs = Object.keys(state.people).filter((other) => state.people[other] === person);
    return { person, tokenFingerprints: theirs.map((other) => fingerprintOfTokenHash(hash("sha256", other))) };
  }

  const server = createServer(async (request, response) => {
    const bytes = await buffer(request).catch(() => null);
    const body = (bytes && request.headers["content-encoding"] === "gzip" ? gunzipSync(bytes) : bytes)?.toString();
    const answer = (value, status = 200) => response.writeHead(status).end(JSON.stringify(value));
    if (body === undefined) return;
    if (request.url === "/api/health") return answer(state.health);
    const token = request.headers.authorization?.replace("Bearer ", "");
    if (!state.tokens.includes(token)) {
      return answer({ error: { code: "unauthorized", message: "The token is not valid." } }, 401);
    }
    if (request.url === "/api/v1/collector") {
      state.heartbeats.push(JSON.parse(body));
      return answer({ ...state.policy, ...identityOf(token) });
    }
    if (request.url === "/v1/logs") return answer({}, state.logsStatus);
    state.bodies.push(body);
    if (state.fault(response, body, () => store(body)) === false) answer(store(body));
  });
  await state.start(0);
  onTestFinished(() => void (server.listening && state.stop()));
  return state;
}
