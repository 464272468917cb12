import type { SettingsLayer } from "@/lib/model/collector-event";
import type { InventoryLog } from "@/lib/model/inventory";
import type { JsonObject } from "@/lib/model/record";
import { flag, isTrue, nameOf } from "../fields";

const HOOK_SOURCES = new Map<unknown, SettingsLayer>([
  ["policySettings", "managed"],
  ["userSettings", "user"],
  ["projectSettings", "project"],
  ["localSettings", "local"],
  ["pluginHook", "plugin"],
]);

export function inventoryLogOf(name: string | undefined, log: JsonObject): InventoryLog | undefined {
  switch (name) {
    case "managed_settings_resolved":
      return log["managed_settings.trigger"] === "startup" ? { of: "startup" } : undefined;
    case "hook_registered": {
      const layer = HOOK_SOURCES.get(log.hook_source);
      // Safe mode lists hooks that it does not run.
      return isTrue(log.safe_mode) && layer !== "managed" ? undefined : { of: "hook", layer };
    }
    case "plugin_loaded":
      return { of: "plugin" };
    case "mcp_server_connection": {
      if (log.status !== "failed" && log.status !== "connected") return undefined;
      const scope = isTrue(log.is_plugin) ? "plugin" : nameOf(log.server_scope);
      return { of: "mcp", scope, failed: flag(log.status === "failed") };
    }
    default:
      return undefined;
  }
}
