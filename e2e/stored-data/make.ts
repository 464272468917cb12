import fs from "node:fs";
import path from "node:path";
import { generateDemo } from "@/lib/demo";
import { linesOf } from "@/lib/server/demo/lines";
import { otlpRequestsOf, recordingPath } from "@/lib/server/testing/recording-files";
import manifest from "@/package.json" with { type: "json" };
import { expect, hookLinesOf, loadRecordings, type Product, runInstalledHooks, test, truthOf } from "../support";
import { FILES, fixturePath, writeFixtureJson } from "./fixture-files";
import { saveHome } from "./home";
import { bySession, observe, sessionFigures, sessionRecords } from "./observe";
import { dumpTables } from "./tables";

const [SHARED, DELETED, SPOOLED] = ["deny-rule", "tool-failure", "hook-deny"];
const MEMBER = { email: "demo-otter@example.com", password: "a password for the fixture" };
const RATES = { input: 2, output: 10, cacheRead: 0.2, cacheWrite5m: 2.5, cacheWrite1h: 4 };

const idOf = (recording: string) => truthOf(recording).sessions[0].id;

const change = (product: Product, route: string, body: object, method = "PUT") =>
  product.json(`/api/v1/${route}`, { method, body: JSON.stringify(body) });

async function storeSettings(product: Product): Promise<void> {
  await change(product, "settings/prices", {
    prices: [{ model: "claude-sonnet-4-6", rates: RATES }],
    aliases: [{ id: "gateway-large", model: "claude-opus-4-8" }],
    discounts: [{ percent: 10, model: "claude-opus-4-8" }],
  });
  const budget = { scope: "team", target: null, period: "month", amountUsd: 500 };
  await change(product, "budgets", { timeZone: "Europe/Paris", budgets: [budget] });
  await change(product, "settings/retention", { contentDays: null, figuresDays: null });
  await change(product, "settings/guard", { askAboveUsd: 1.5, deniedModels: ["claude-opus-4-1"] });
  await change(product, "settings/capture", { capture: "full", patterns: ["ACME-[0-9]{8}"] });
  await change(product, "settings/alerts", { denialsPerBurst: 3, failedOpen: false }, "PATCH");
  await change(product, "blocks/expected", { groupBy: "project", key: "shop", note: "Its rules are strict." });
}

/** The shortest generated session with records of the collector's own, which no recording has. */
function generatedLines() {
  const sessions = [...generateDemo({ seed: 1, nowMs: Date.parse("2027-01-01T00:00:00Z") })].map(linesOf);
  const whole = sessions.filter((lines) => new Set(lines.map(({ source }) => source)).size === 4);
  return whole.sort((a, b) => a.length - b.length)[0];
}

async function storeMember(product: Product) {
  const { path: link } = await product.post("/api/v1/invitations", { email: MEMBER.email });
  const code = new URL(link, product.url).searchParams.get("code");
  await product.post("/api/auth/invitation", { code, name: "demo-otter", password: MEMBER.password });
  const newToken = (scope) => product.post("/api/v1/tokens", { scope, name: scope, user: MEMBER.email });
  const [ingest, read, revoked] = [await newToken("ingest"), await newToken("read"), await newToken("read")];
  await product.json(`/api/v1/tokens/${revoked.id}`, { method: "DELETE" });
  await product.send([...generatedLines(), ...hookLinesOf("switch-warm")], ingest.token);
  for (const { path: route, body } of otlpRequestsOf("switch-warm"))
    await product.post(route, body, { authorization: `Bearer ${ingest.token}` });
  return { ...MEMBER, readToken: read.token, revokedToken: revoked.token };
}

/** What needs people and sessions to be there: a team, a required rule and a reading of a plan's limits. */
async function storeTeamData(product: Product): Promise<void> {
  const member = (await product.list("/api/v1/people?")).find(({ email }) => email === MEMBER.email);
  await change(product, `people/${member.id}`, { team: "payments" }, "PATCH");
  const [rule] = await product.list("/api/v1/coverage?kind=deny");
  await change(product, "coverage/required", { id: rule.id, required: true, name: "The first deny rule" });
  const [{ at }] = hookLinesOf(SHARED);
  const rate_limits = { five_hour: { used_percentage: 62, resets_at: Math.floor(Date.parse(at) / 1000) + 3600 } };
  const payload = { type: "limits", session_id: idOf(SHARED), rate_limits };
  await product.send([{ id: "reading", at, source: "collector", payload }]);
}

/** With the server stopped, leaves half of a session in the outbox and half in the inbox and its transcript. */
async function spoolSession(product: Product): Promise<void> {
  const name = path.join("projects", "-home-dev-shop", `${idOf(SPOOLED)}.jsonl`);
  const transcript = path.join(product.home, ".claude", name);
  const rows = fs.readFileSync(recordingPath(SPOOLED, name), "utf8").split(/(?<=\n)/);
  const events = hookLinesOf(SPOOLED).map(({ payload }) => ({ payload: { ...payload, transcript_path: transcript } }));
  // Without its launcher the hook starts no uploader, so that only `flush` moves anything.
  const launcher = path.join(product.data, "bin", "hookscope");
  fs.renameSync(launcher, `${launcher}.away`);
  fs.mkdirSync(path.dirname(transcript), { recursive: true });
  fs.writeFileSync(transcript, rows.splice(0, rows.length / 2).join(""));
  runInstalledHooks(product, events.splice(0, events.length / 2));
  expect((await product.cli("flush", "--wait", "1")).stderr).toContain("Still holding");
  fs.appendFileSync(transcript, rows.join(""));
  runInstalledHooks(product, events);
  fs.renameSync(`${launcher}.away`, launcher);
}

test("store this version's data", async ({ newProduct }) => {
  test.skip(fs.existsSync(fixturePath(manifest.version)), "a version's fixture is never made again");
  const product = await newProduct({ env: { USER: "dev" } }).start();
  const folder = fs.mkdtempSync(test.info().outputPath("fixture-"));
  await storeSettings(product);
  const member = await storeMember(product);
  await loadRecordings(product, [SHARED, DELETED, "fork", "subagent"]);
  await change(product, `sessions/${idOf(SHARED)}/sharing`, { shared: true });
  await product.json(`/api/v1/sessions/${idOf(DELETED)}`, { method: "DELETE" });
  await product.settled();
  await storeTeamData(product);
  await product.settled();
  const stored = await observe(product);
  writeFixtureJson(folder, FILES.records, await bySession(product, sessionRecords));
  await product.must("install", "--guard");
  await product.must("config", "redact", "INTERNAL-[0-9]+");
  await product.must("config", "exclude", "/home/dev/private");
  await product.must("config", "spool-limit", "512");
  await product.must("flush");
  await product.must("backup", path.join(folder, FILES.backup));
  const audit = (await product.json("/api/v1/audit?limit=1000")).items;
  await product.stop();
  writeFixtureJson(folder, FILES.tables, await product.withDb(dumpTables));

  await spoolSession(product);
  writeFixtureJson(folder, FILES.home, saveHome(product.home));
  await (await product.start()).must("flush");
  await product.settled();
  const id = idOf(SPOOLED);
  const spooled = {
    id,
    records: (await sessionRecords(product, id)).length,
    figures: await sessionFigures(product, id),
  };
  await product.must("uninstall");
  const deleted = hookLinesOf(DELETED)[0];
  writeFixtureJson(folder, FILES.expected, { member, deleted, stored, audit, spooled });
  fs.cpSync(folder, fixturePath(manifest.version), { recursive: true });
});
