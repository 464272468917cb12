import type { SettingsLayer } from "./collector-event";

/** One of the telemetry logs in which Claude Code tells what it loaded. They come in this order, but for `mcp`. */
export type InventoryLog =
  | { of: "startup" }
  /** Without a layer it came from elsewhere, such as `--settings`, or the log does not say. */
  | { of: "hook"; layer?: SettingsLayer }
  | { of: "plugin" }
  | { of: "mcp"; scope?: string; failed?: true };

/** A layer whose hooks Claude Code did not register, or `all` if it registered no hook from anywhere. */
export type NotLoaded = SettingsLayer | "all";

/** Telemetry gives only its scope, and the transcript only its name. */
export interface FailedMcpServer {
  name: string | null;
  scope: string | null;
}
