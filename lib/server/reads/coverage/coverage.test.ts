import { expect, test } from "vitest";
import { GET as getAlerts } from "@/app/api/v1/alerts/route";
import { GET as getCollectors } from "@/app/api/v1/collectors/route";
import { GET as getChanges } from "@/app/api/v1/coverage/changes/route";
import { GET as getItem } from "@/app/api/v1/coverage/item/route";
import { PUT as putRequired } from "@/app/api/v1/coverage/required/route";
import { GET as getCoverage } from "@/app/api/v1/coverage/route";
import { DAY_MS } from "@/lib/common/time";
import { sql } from "@/lib/server/db";
import { call } from "@/lib/server/http/testing/call";
import { projectPending } from "@/lib/server/projection";
import { feed } from "@/lib/server/projection/testing";
import { saveHeartbeat } from "@/lib/server/team/collectors/save-heartbeat";
import { movePerson } from "@/lib/server/team/teams/memberships";
import { testPerson } from "@/lib/server/team/testing/test-person";
import { testDb } from "@/lib/server/testing";
import { removeContent } from "@/lib/server/upkeep/retention/expire-content";
import { saveVerdicts } from "@/lib/server/upkeep/save-verdicts";
import { raiseAlerts } from "@/lib/server/watch/alerts/raise";
import { toMetadata } from "@/lib/sources/metadata";
import { hookSession } from "../testing/hook-session";
import { read, readAll } from "../testing/read-api";

const db = await testDb();
const owner = await testPerson(db, "owner", "owner");
const NOW = Date.now();
const daysAgo = (days) => new Date(NOW - days * DAY_MS).toISOString();

const guard = (command = "~/guard.sh", rest = {}) => ({
  event: "PreToolUse",
  matcher: "Bash",
  type: "command",
  command,
  ...rest,
});
const GUARDED = { user: { hooks: [guard()] } };
const GUARD = { kind: "hook", text: "~/guard.sh" };
let made = 0;

/** A new person. Their `work` is one session, with the settings files given by layer, or with none recorded. */
async function newPerson(handle = `p${made++}`) {
  const person = await testPerson(db, handle);
  const id = person.viewer.personId;
  async function work(
    days,
    layers,
    { machine = "laptop", project = "shop", home = "/home/dev", folder = project, ...more } = {},
  ) {
    const [session_id, at, context] = [`s${made++}`, daysAgo(days), { machine, repo: project }];
    const files = Object.entries(layers ?? {}).map(([layer, file]) => ({
      layer,
      path: `${home}/.claude/settings.json`,
      ...file,
    }));
    const snapshot = { homeDir: home, projectDir: `${home}/${folder}`, files, ...more.snapshot };
    const lines = [
      ...hookSession(session_id, Date.parse(at), context).prompt("Hi").take(),
      ...(layers
        ? [{ id: "settings", at, source: "collector", context, payload: { session_id, type: "settings", snapshot } }]
        : []),
      ...(more.logs ?? []).map((log, n) => ({
        id: `log${n}`,
        at,
        source: "otlp",
        payload: { "session.id": session_id, ...log },
      })),
    ];
    await feed(db, more.metadata ? lines.map(toMetadata) : lines, { ...person.sender, collectorId: home });
    return session_id;
  }
  const has = async (item = GUARD, filters = {}) =>
    (await read(getItem, owner, { person: id, ...item, ...filters })).people[0];
  const changes = async (filters = {}) =>
    (await readAll(getChanges, owner, { person: id, limit: 2, ...filters })).map(
      ({ type, item, weakens, project }) =>
        `${type} ${item.text}${project ? ` in ${project}` : ""}${weakens ? "!" : ""}`,
    );
  return { ...person, id, work, has, changes };
}

const started = (...sources) => [
  { "event.name": "managed_settings_resolved", "managed_settings.trigger": "startup", "service.version": "2.1.358" },
  ...sources.map((hook_source) => ({ "event.name": "hook_registered", hook_source })),
  { "event.name": "plugin_loaded" },
];

const ada = await newPerson("ada");
await ada.work(9, { user: { hooks: [guard(), guard("private.sh")], deny: ["Bash(sudo *)"] } });

test.each([
  ["wrapped, in another home", { user: { hooks: [guard("hookscope wrap -- /home/dev/guard.sh")] } }, {}, "has", null],
  ["not there", { user: {} }, {}, "without", "absent"],
  ["for another tool", { user: { hooks: [guard(undefined, { matcher: "bash" })] } }, {}, "without", "other_matcher"],
  [
    "without its script",
    { user: { hooks: [guard(undefined, { scriptMissing: true })] } },
    {},
    "without",
    "script_missing",
  ],
  ["in a dropped file", { project: { hooks: [guard()], rejected: "x" } }, {}, "without", "file_rejected"],
  ["disabled by the project", { ...GUARDED, local: { disableAllHooks: true } }, {}, "without", "hooks_disabled"],
  ["not a managed one", { ...GUARDED, managed: { allowManagedHooksOnly: true } }, {}, "without", "managed_only"],
  ["managed, with the others off", { managed: { hooks: [guard()] }, user: { disableAllHooks: true } }, {}, "has", null],
  [
    "in a layer that was left out",
    { project: { hooks: [guard()] } },
    { logs: started("userSettings") },
    "without",
    "not_loaded",
  ],
  ["unrecorded, where no hook was loaded", null, { logs: started() }, "without", "not_loaded"],
  ["unrecorded", null, { logs: started("userSettings") }, "unknown", "not_recorded"],
  ["sent as metadata", GUARDED, { metadata: true }, "unknown", "not_recorded"],
])("a guard that is %s", async (_name, layers, options, status, reason) => {
  const person = await newPerson();
  await person.work(1, layers, options);
  expect(await person.has()).toMatchObject({ status, places: [{ reason }], sessions: { [status]: 1 } });
});

test("someone who sent nothing is listed under the team that they had then", async () => {
  const idle = await newPerson();
  const isListed = async (filters) => (await idle.has({ kind: "deny", text: "Bash(x)" }, filters)) !== undefined;
  await db.query(sql`UPDATE people SET created_at = ${new Date(daysAgo(90))} WHERE id = ${idle.id}`);
  expect(await isListed({ team: ":none" })).toBe(true);
  await movePerson(db, idle.id, { team: "web", source: "owner" });
  await movePerson(db, idle.id, { team: "data", source: "owner" });
  const to = daysAgo(30);
  const asked = [{ team: "data" }, { team: "web", to }, { team: ["web", ":none"] }, { team: "data", to }];
  expect(await Promise.all(asked.map(isListed))).toEqual([true, true, false, false]);
});

test("someone who sent nothing is unknown, and a rule that nobody has is still answered", async () => {
  const idle = await newPerson();
  expect(await idle.has()).toMatchObject({ status: "unknown", places: [] });
  expect((await read(getCoverage, owner)).unknownPeople).toContainEqual(
    expect.objectContaining({ personId: idle.id, reason: "no_sessions" }),
  );
  expect(await ada.has({ kind: "deny", text: "Bash(new *)" })).toMatchObject({ status: "without" });
  expect(await ada.has({ kind: "deny", text: "Bash(sudo:*)" })).toMatchObject({ status: "has" });
  expect(await read(getItem, owner, { kind: "hook", text: "never seen" })).toEqual({ item: null, people: [] });
});

test.each([{ machine: "desktop" }, { home: "/home/second" }])("each machine counts: %j", async (second) => {
  const person = await newPerson();
  await person.work(3, { user: {} }, second);
  await person.work(2, GUARDED);
  expect(await person.has()).toMatchObject({ status: "without", places: [{ status: "without" }, { status: "has" }] });
  expect(await person.changes()).toEqual([]);
});

test("the user's settings hold in every project from when they are first seen", async () => {
  const person = await newPerson();
  await person.work(6, null, { project: "imported" });
  const bare = await person.work(5, { user: {} }, { project: "infra" });
  await person.work(4, GUARDED);
  await person.work(3, GUARDED, { project: "docs" });
  const since = { status: "has", layer: "user", since: daysAgo(4), sinceIsFirstRecord: false };
  expect(await person.has()).toMatchObject({
    status: "has",
    places: [since, since, since, since],
    sessions: { has: 2, without: 1, unknown: 1 },
    sessionsWithout: [{ sessionId: bare }],
  });
  expect(await person.has(GUARD, { from: daysAgo(3.5) })).toMatchObject({ places: [since], sessions: { without: 0 } });
  expect(await person.has(GUARD, { to: daysAgo(4.5) })).toMatchObject({ status: "without" });
  await person.work(2, { user: {} }, { project: "infra" });
  expect((await person.has()).places.filter(({ status }) => status === "has")).toEqual([]);
  expect(await person.changes()).toEqual(["removed ~/guard.sh!", "added ~/guard.sh"]);
});

test("a project in which the collector's own hook did not run is not covered by a guard seen elsewhere", async () => {
  const person = await newPerson();
  await person.work(4, GUARDED);
  await person.work(3, null, { project: "unhooked" });
  await person.work(2, GUARDED);
  expect(await person.has()).toMatchObject({
    status: "unknown",
    places: [{ project: "unhooked", reason: "not_recorded" }, { status: "has" }],
  });
});

test("a project's rule is looked for only there, and another folder is no change", async () => {
  const [inside, outside] = [await newPerson(), await newPerson()];
  const rule = { kind: "deny", text: "Read(./prod.env)" };
  await inside.work(5, { project: { deny: [rule.text] } }, { project: "vault" });
  await inside.work(4, { user: {} }, { project: "vault", folder: "vault/docs" });
  await inside.work(3, { project: { deny: [rule.text] } }, { project: "vault" });
  await inside.work(2, { user: {} });
  await outside.work(2, { user: {} });
  expect(await inside.has(rule)).toMatchObject({ status: "has", sessions: { has: 2, without: 1 } });
  expect(await outside.has(rule)).toBeUndefined();
  expect(await inside.changes()).toEqual([]);
});

test("losses come first in the history, and a rule that is only reworded, widened or moved is none", async () => {
  const person = await newPerson();
  const hooks = [guard("check.sh")];
  await person.work(5, { project: { deny: ["Bash(a:*)", "Bash(b)", "Bash(c)", "WebFetch(domain:x)"], hooks } });
  await person.work(4, { project: { deny: ["Bash(a *)", "WebFetch"], hooks }, local: { deny: ["Bash(c)"] } });
  await person.work(3, {
    project: { deny: ["Bash(a *)", "WebFetch"], hooks },
    local: { deny: ["Bash(c)"], disableAllHooks: true },
  });
  const changes = await person.changes();
  expect(changes.slice(0, 2)).toEqual(["switched_off check.sh in shop!", "removed Bash(b) in shop!"]);
  expect(changes.slice(2).sort()).toEqual(
    ["added Bash(c)", "added WebFetch", "removed Bash(c)", "removed WebFetch(domain:x)"].map(
      (text) => `${text} in shop`,
    ),
  );
  expect(await person.changes({ from: daysAgo(3.5) })).toEqual(changes.slice(0, 1));
});

test("plugins, mods and MCP servers are unknown to an older collector, whose upgrade is no change", async () => {
  const [current, old] = [await newPerson(), await newPerson()];
  const layers = { plugin: { mod: "audit", plugin: "audit" } };
  const snapshot = {
    plugins: [{ name: "audit@acme", layer: "user" }],
    mcpServers: [{ name: "tracker", layer: "user" }],
  };
  await current.work(3, layers);
  await current.work(2, layers, { snapshot });
  await old.work(2, { user: {} }, { project: "infra" });
  const items = Object.entries({ plugin: "audit@acme", mcp: "tracker", mod: "audit" }).map(([kind, text]) => ({
    kind,
    text,
  }));
  const statuses = (person) => Promise.all(items.map(async (item) => (await person.has(item)).status));
  expect(await statuses(current)).toEqual(["has", "has", "has"]);
  expect(await statuses(old)).toEqual(["unknown", "unknown", "without"]);
  expect(await current.changes()).toEqual([]);
});

test("a member learns nothing of others' settings, and expired ones are unknown", async () => {
  const member = await newPerson();
  const session = await member.work(2, { user: { hooks: [guard(), guard("gone.sh")] } });
  expect(JSON.stringify(await read(getCoverage, member))).not.toMatch(/private\.sh|sudo/);
  expect((await read(getChanges, member)).items).toEqual([]);
  const { people } = await read(getItem, member, GUARD);
  const others = people.filter(({ personId }) => personId !== member.id).flatMap(({ places }) => places);
  expect(new Set(others.map(({ status, reason }) => `${status} ${reason}`))).toEqual(new Set(["unknown private"]));
  await saveVerdicts(db, session);
  await removeContent(db, session, new Date());
  await projectPending(db);
  expect(await member.has()).toMatchObject({ status: "unknown", places: [{ reason: "expired" }] });
  expect(JSON.stringify(await read(getCoverage, owner))).not.toContain("gone.sh");
});

test("the collectors of two homes each have their own client and failed servers", async () => {
  const person = await newPerson();
  const logs = [
    ...started("userSettings"),
    { "event.name": "mcp_server_connection", status: "failed", server_scope: "user" },
  ];
  await person.work(2, { user: {} }, { logs, snapshot: { mcpServers: [{ name: "tracker", layer: "user" }] } });
  await person.work(1, { user: {} }, { home: "/home/other" });
  for (const collectorId of ["/home/dev", "/home/other"]) {
    await saveHeartbeat(db, { ...person.sender, collectorId }, "", {
      version: "1",
      backlog: 0,
      dropped: 0,
      setAside: 0,
    });
  }
  expect((await read(getCollectors, person)).items).toMatchObject([
    { clientVersion: "2.1.358", failedMcpServers: [{ name: "tracker", scope: "user" }] },
    { clientVersion: null, failedMcpServers: null },
  ]);
});

test("a session without a required item raises one alert, which holds no content", async () => {
  const [lacking, other] = [await newPerson("bob"), await newPerson()];
  const { id } = (await read(getItem, owner, GUARD)).item;
  const mark = (json, person = owner) =>
    call(putRequired, { method: "PUT", token: person.adminToken, json: { id, ...json } });
  const alerts = async (person = owner) => {
    await raiseAlerts(db, new Date());
    return (await read(getAlerts, person)).items;
  };
  await lacking.work(0.01, { user: {} });
  expect((await mark({ required: true }, other)).status).toBe(403);
  expect((await mark({ required: true, project: "shpo" })).status).toBe(400);
  expect((await mark({ required: true, project: "shop", name: "Shell guard" })).status).toBe(200);
  expect(await alerts()).toEqual([]);

  const soon = -(Date.now() - NOW) / DAY_MS;
  await lacking.work(soon, { user: {} });
  await other.work(soon, GUARDED);
  await other.work(soon, { user: {} }, { project: "infra", machine: "desktop" });
  await other.work(soon, null);
  const raised = await alerts();
  expect(raised).toMatchObject([
    { kind: "required", text: "bob's session in shop ran without the required hook “Shell guard”." },
  ]);
  expect([await alerts(), await alerts(lacking), await alerts(other)]).toEqual([raised, raised, []]);
  expect((await read(getCoverage, lacking)).items[0]).toMatchObject({ id, text: null, without: ["bob"] });
  const stored = await db.query(sql`SELECT value FROM settings UNION ALL SELECT detail FROM audit_entries`);
  expect(JSON.stringify(stored)).not.toContain("guard.sh");

  await mark({ required: false, project: "shop" });
  await lacking.work(soon, { user: {} });
  expect(await alerts()).toEqual(raised);
});
