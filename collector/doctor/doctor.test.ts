import { expect, test } from "vitest";
import { fakeServer } from "../testing/fake-server";
import { machine, put } from "../testing/machine";

async function installed() {
  const [m, server] = [machine(), await fakeServer()];
  await m.connect(server);
  const leaveTranscript = (sessionId, timestamp = new Date().toISOString()) =>
    put(m.transcript(sessionId), `${JSON.stringify(m.row("u1", { sessionId, timestamp, entrypoint: "sdk-ts" }))}\n`);
  const failures = async () => (await m.cli("doctor")).stdout.split("\n").filter((line) => line.startsWith("fail"));
  return { m, server, leaveTranscript, failures };
}

test("fails on a session without hook events, unless it began before the install", async () => {
  const { m, leaveTranscript, failures } = await installed();
  leaveTranscript("old", "2020-01-01T00:00:00.000Z");
  expect(await failures()).toEqual([]);
  leaveTranscript("s1");
  expect(await failures()).toEqual([expect.stringMatching(/Sessions .*no hook event. Run `claude doctor`/)]);

  put(`${m.project}/.claude/settings.json`, '{"disableAllHooks": true}');
  expect(await failures()).toContainEqual(expect.stringMatching(/Sessions .*sets disableAllHooks/));
  put(`${m.project}/.claude/settings.json`, "{}");

  // An event that still waits in the inbox counts.
  m.leave("1-0.settings");
  expect(await failures()).toEqual([]);
});

test("fails while exports are refused, also those that were set up by hand", async () => {
  const { m, server, failures } = await installed();
  server.logsStatus = 403;
  expect(await failures()).toEqual([expect.stringMatching(/Telemetry +Exports are refused.*403/)]);
  server.logsStatus = 200;

  const byHand = { ...m.settings(), otelHeadersHelper: undefined };
  put(m.settingsFile, JSON.stringify(byHand));
  expect(await failures()).toEqual([expect.stringMatching(/Telemetry +Exports are refused.*401/)]);
  byHand.env.OTEL_EXPORTER_OTLP_HEADERS = `Authorization=Bearer%20${server.tokens[0]}`;
  put(m.settingsFile, JSON.stringify(byHand));
  expect(await failures()).toEqual([]);
});

test("fails if the headers helper does not run", async () => {
  const { m, failures } = await installed();
  put(m.settingsFile, JSON.stringify({ ...m.settings(), otelHeadersHelper: "'/moved/bin/hookscope' otel-headers" }));
  expect(await failures()).toEqual([expect.stringMatching(/Telemetry .*otelHeadersHelper .* does not run/)]);
});

test("warns with the server's reason if it has no SQL views", async () => {
  const { m, server } = await installed();
  server.health.viewsProblem = "The schema content is not Hookscope's.";
  expect((await m.cli("doctor")).stdout).toMatch(/^warn +Database +There are no SQL views. The schema content/m);
});
