import type { RateLimits } from "./plan-limits";

export const SETTINGS_LAYERS = ["managed", "user", "project", "local", "plugin"] as const;
export type SettingsLayer = (typeof SETTINGS_LAYERS)[number];

export interface HookRegistration {
  event: string;
  matcher?: string;
  if?: string;
  type: string;
  /** The command, URL, tool or prompt that the hook runs. */
  command: string;
  /** Claude Code names the hook by this in place of its command. */
  statusMessage?: string;
  timeout?: number;
  async?: boolean;
  /** Its `onFailure` is "block". */
  failsClosed?: boolean;
  scriptMissing?: boolean;
  /** The wrong value for which Claude Code skips this hook. */
  invalid?: string;
}

/** The permission rules and hooks of one settings file, and no other value from it. */
export interface SettingsFile {
  layer: SettingsLayer;
  path: string;
  allow: string[];
  ask: string[];
  deny: string[];
  hooks: HookRegistration[];
  disableAllHooks?: boolean;
  allowManagedHooksOnly?: boolean;
  allowManagedPermissionRulesOnly?: boolean;
  /** Whose command its status line runs, if it sets one. */
  statusLine?: "hookscope" | "other";
  unreadable?: boolean;
  /** The wrong values for which Claude Code drops the whole file. */
  rejected?: string;
  /** It registers Hookscope's own hook, which the server leaves out of `hooks`. */
  records?: boolean;
  /** The name of the plugin, if this file loads a mod: code that runs inside Claude Code. */
  mod?: string;
  /** The name of the plugin that it belongs to. */
  plugin?: string;
  /** What `CLAUDE_PLUGIN_ROOT` stands for in a plugin's hooks. */
  pluginRoot?: string;
  /** Managed settings enable this plugin, so its hooks run wherever managed ones do. */
  forced?: boolean;
}

/** Of the files that set a status line, the one that Claude Code follows. */
export const statusLineInForce = (files: SettingsFile[]): SettingsFile | undefined =>
  files.findLast((file) => file.statusLine && !file.rejected && file.layer !== "plugin");

/** A plugin that one layer enables, as `name@marketplace`. */
export interface EnabledPlugin {
  name: string;
  layer: SettingsLayer;
  /** A higher layer turns it off. */
  disabled?: boolean;
  notInstalled?: boolean;
}

/** An MCP server's name and scope, and no other value of it. */
export interface McpServer {
  name: string;
  layer: SettingsLayer;
  disabled?: boolean;
}

export interface SettingsSnapshot {
  /** With `projectDir`, anchors the paths in rules. */
  homeDir: string;
  projectDir: string;
  files: SettingsFile[];
  /** Both are absent where they are unknown, as from version 0.2.0. */
  plugins?: EnabledPlugin[];
  mcpServers?: McpServer[];
}

/** The payloads of records whose source is `collector`. */
export type CollectorEvent = { session_id: string } & (
  | { type: "settings"; snapshot: SettingsSnapshot }
  /** From the status line. It is about the person's plan, and no part of the session's record. */
  | { type: "limits"; project_dir?: string; rate_limits: RateLimits }
  | { type: "agent-meta"; agent_id: string; agent_type?: string; tool_use_id?: string; description?: string }
  | {
      /** One run under `hookscope wrap`, or one decision of the switch guard. The record's time is its start. */
      type: "hook-run";
      hook_event_name: string;
      command: string;
      prompt_id?: string;
      agent_id?: string;
      tool_name?: string;
      tool_use_id?: string;
      exit_code: number | null;
      signal?: string;
      duration_ms: number;
      stdout?: string;
      stderr?: string;
    }
);
