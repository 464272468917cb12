import { expect, test } from "vitest";
import { toMetadata } from "@/lib/sources/metadata";
import { deriveRecords } from "../testing/derive-records";
import { failedMcpServersOf } from "./inventory";

let made = 0;
const record = (seconds, source, payload) => ({
  id: `r${made++}`,
  at: new Date(Date.UTC(2027, 0, 1) + seconds * 1000).toISOString(),
  source,
  payload,
});
const log = (seconds, name, fields = {}) => record(seconds, "otlp", { "event.name": name, ...fields });
const start = (seconds, sources, fields = {}) => [
  log(seconds, "plugin_loaded"),
  ...sources.map((hook_source) => log(seconds, "hook_registered", { hook_source, ...fields })),
  log(seconds, "managed_settings_resolved", { "managed_settings.trigger": "startup" }),
];
const hooksIn = (seconds, ...layers) =>
  record(seconds, "collector", {
    type: "settings",
    snapshot: { files: layers.map((layer) => ({ layer, hooks: [{ event: "Stop", type: "command", command: "g" }] })) },
  });
const inventoryOf = (records) => deriveRecords(records).segments.at(-1).endState.inventory;

test.each([
  ["all are loaded", [hooksIn(1, "project"), ...start(0, ["userSettings", "projectSettings"])], [], []],
  ["a layer is left out", [hooksIn(1, "project"), ...start(0, ["userSettings"])], ["project"], ["project"]],
  ["a hook is added later", [hooksIn(0), ...start(1, ["userSettings"]), hooksIn(3, "project")], [], []],
  ["the collector is installed later", [...start(0, []), hooksIn(60, "user")], [], ["all"]],
  ["a flag may bring the hook", [hooksIn(0, "project"), ...start(0, ["flagSettings"])], [], []],
  ["hooks are off", start(0, []).map(toMetadata), ["all"], ["all"]],
  ["only metadata is sent", start(0, ["userSettings"]).map(toMetadata), [], []],
  ["safe mode", start(0, ["userSettings"], { safe_mode: "true" }), ["all"], ["all"]],
  ["a resume has hooks again", [...start(0, []), ...start(60, ["userSettings"])], [], ["all"]],
  ["the logs are not all there yet", start(0, []).slice(1), undefined, undefined],
])("the layers that were not loaded, where %s", (_name, records, latest, ever) => {
  const inventory = inventoryOf(records);
  expect([inventory.latest.notLoaded, inventory.everNotLoaded]).toEqual([latest, ever]);
});

const failed = (server_scope, at = 2) => log(at, "mcp_server_connection", { status: "failed", server_scope });
const named = (name) =>
  record(3, "transcript", {
    type: "attachment",
    attachment: { type: "deferred_tools_delta", failedMcpServers: [{ name }] },
  });
const SERVERS = [
  { name: "mine", layer: "user" },
  { name: "a", layer: "project" },
  { name: "b", layer: "project" },
];

test.each([
  ["nothing tells", [hooksIn(0)], undefined],
  ["none fails", start(0, []), []],
  ["a scope's only server fails", [...start(0, []), failed("user")], [{ name: "mine", scope: "user" }]],
  ["one of two fails", [...start(0, []), failed("project")], [{ name: null, scope: "project" }]],
  [
    "one of two is retried",
    [...start(0, []), failed("project"), failed("project", 4)],
    [{ name: null, scope: "project" }],
  ],
  [
    "a named one is retried",
    [...start(0, []), failed("project"), named("b"), failed("project", 4)],
    [{ name: "b", scope: "project" }],
  ],
  ["both sources tell", [...start(0, []), failed("project"), named("b")], [{ name: "b", scope: "project" }]],
  ["the transcript alone tells", [hooksIn(0), named("other")], [{ name: "other", scope: null }]],
  ["it connects after a resume", [...start(0, []), failed("user"), named("mine"), ...start(60, [])], []],
])("the failed MCP servers, where %s", (_name, records, expected) => {
  expect(failedMcpServersOf(inventoryOf(records), SERVERS)).toEqual(expected);
});
