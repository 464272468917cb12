import { expect, test } from "vitest";
import { toSettingsFile } from "./settings-file";
import { SETTINGS_CASES } from "./testing/settings-cases";

const read = (json, layer = "project") => toSettingsFile(layer, "/s.json", json, { projectDir: "/p", homeDir: "/h" });

test.each(SETTINGS_CASES)("%j: %s", (json, why) => {
  expect(read(json).rejected).toEqual(why ? expect.stringContaining(why) : undefined);
});

test("a wrong hook on an event that guards no tool is skipped alone", () => {
  const hooks = [
    { type: "command", command: "a", timeout: "30" },
    { type: "command", command: "b" },
  ];
  const file = read({ hooks: { Stop: [{ hooks }] } });
  expect(file.hooks.map((hook) => hook.invalid)).toEqual(["timeout must be a number", undefined]);
});

test("managed settings outlive a wrong value", () => {
  expect(read({ cleanupPeriodDays: "30" }, "managed").rejected).toBeUndefined();
});

test("no value is quoted", () => {
  expect(read({ permissions: { defaultMode: "hunter2" }, env: "TOKEN=hunter2" }).rejected).not.toContain("hunter2");
});
