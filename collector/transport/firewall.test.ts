import fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { fakeServer } from "../testing/fake-server";
import { eventually, machine } from "../testing/machine";
import { flush, saidTo, turn } from "../testing/turns";

const DISLIKED = "UNION SELECT";
const forbid = (response) => response.writeHead(403).end("<html>Forbidden</html>");

async function behindFirewall(refuse = forbid) {
  const [m, server] = [machine(), await fakeServer()];
  await m.connect(server);
  server.fault = (response, body) => body.includes(DISLIKED) && refuse(response);
  for (const word of ["one", DISLIKED, "two"]) turn(m, word);
  return { m, server };
}

test.each([
  ["403", forbid],
  ["403 in JSON", (response) => response.writeHead(403).end('{"error": {"code": "forbidden"}}')],
  ["406", (response) => response.writeHead(406).end()],
  ["a page of its own", (response) => response.end("<html>The requested URL was rejected</html>")],
])("a firewall that answers one body with %s holds up only that record", async (_name, refuse) => {
  const { m, server } = await behindFirewall(refuse);
  const told = expect.stringMatching(/Still holding 2 records.*the token is good/);
  expect(await flush(m)).toMatchObject({ code: 1, stderr: told });
  expect(await m.cli("doctor")).toMatchObject({ code: 1, stdout: told });
  expect(server.heartbeats.at(-1)).toMatchObject({ backlog: 2 });
  await m.fire({ prompt: "three" });
  await eventually(() => expect(saidTo(server)).toEqual({ hooks: ["one", "two", "three"], rows: ["one", "two"] }));

  server.fault = () => false;
  expect([(await flush(m)).code, (await m.cli("doctor")).code]).toEqual([0, 0]);
  expect([saidTo(server).hooks.at(-1), saidTo(server).rows.at(-1)]).toEqual([DISLIKED, DISLIKED]);
});

test("the uploader offers such a record again after an hour", async () => {
  const { m, server } = await behindFirewall();
  await flush(m);
  const dir = m.data("spool", `${fs.readdirSync(m.data("spool")).find((name) => name.startsWith("blocked-"))}`);
  await eventually(() => expect(m.uploaderPid()).not.toBeNull());
  m.killUploader();
  for (const name of fs.readdirSync(dir)) fs.utimesSync(join(dir, name), 1000, 1000);
  server.fault = () => false;
  await eventually(async () => {
    await m.fire();
    expect(saidTo(server).rows).toContain(DISLIKED);
  });
});

test("an import names the file with such a row, and sends every other row", async () => {
  const { m, server } = await behindFirewall();
  expect(await m.cli("import")).toMatchObject({ code: 1, stderr: expect.stringMatching(/s1\.jsonl.*403/) });
  expect(saidTo(server).rows).toEqual(["one", "two"]);
});

test("a proxy that refuses every batch fails doctor, and nobody is sent for a new token", async () => {
  const { m, server } = await behindFirewall();
  server.fault = forbid;
  const [flushed, checked] = [await flush(m), await m.cli("doctor")];
  expect([flushed.code, checked.code]).toEqual([1, 1]);
  expect(checked.stdout).toMatch(/fail +Server .*answered 403/);
  expect(flushed.stderr + checked.stdout).not.toContain("new ingest token");
  server.fault = () => false;
  await eventually(() => expect(saidTo(server).rows).toHaveLength(3));
});
