const hook = { type: "command", command: "true" };
const on = (event: string, handler: object, group: object = {}) => ({
  hooks: { [event]: [{ ...group, hooks: [{ ...hook, ...handler }] }] },
});

/** Settings, and why Claude Code drops a file that has them. Null where it keeps the file. */
export const SETTINGS_CASES: [Record<string, unknown>, string | null][] = [
  [{ cleanupPeriodDays: "30" }, "cleanupPeriodDays must be a number"],
  [{ cleanupPeriodDays: 0 }, "cleanupPeriodDays must be at least 1"],
  [{ cleanupPeriodDays: 30, notAKey: [1], sandbox: { notAKey: 1 } }, null],
  [{ model: 4 }, "model must be a string"],
  [{ includeCoAuthoredBy: "false" }, "includeCoAuthoredBy must be true or false"],
  [{ verbose: null }, "verbose must be true or false"],
  [{ enableAllProjectMcpServers: null, enabledMcpjsonServers: "db" }, null],
  [{ env: ["A=1"] }, "env must be an object"],
  [{ env: { PORT: 3000 } }, null],
  [{ theme: 3, effortLevel: "most", promptCacheTtl: 60 }, null],
  [{ statusLine: "echo hi" }, "statusLine must be an object"],
  [{ enabledPlugins: { "a@b": "true" } }, "enabledPlugins.a@b is not valid"],
  [{ sandbox: { enabled: "true" } }, "sandbox.enabled must be true or false"],
  [{ permissions: { deny: "Bash(rm *)" } }, "permissions.deny must be a list"],
  [{ permissions: { deny: [1, "Bash(rm"], defaultMode: "manual" } }, null],
  [{ permissions: { defaultMode: "yolo" } }, "permissions.defaultMode must be"],
  [on("PreToolUse", { timeout: "30" }), "hooks.PreToolUse.0.hooks.0.timeout must be a number"],
  [on("PreToolUse", {}, { matcher: ["Bash"] }), "hooks.PreToolUse.0.matcher must be a string"],
  [on("PreToolUse", { onFailure: "deny" }), 'onFailure must be "continue" or "block"'],
  [on("PermissionRequest", { type: "http", url: "guard" }), "hooks.PermissionRequest.0.hooks.0.url is not valid"],
  [on("PreToolUse", { timeout: 0.5, onFailure: "block", note: 1 }), null],
  [on("PostToolUse", { timeout: "30" }), null],
  [on("preToolUse", {}), null],
  [on("PreToolUse", {}).hooks, "PreToolUse must be inside hooks"],
];
