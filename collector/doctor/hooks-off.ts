import type { SettingsFile } from "@/lib/model/collector-event";
import { isCollectorHook } from "@/lib/model/hook-command";

const records = (file: SettingsFile) => file.hooks.some(({ command }) => isCollectorHook(command));

/** Managed settings enable the Hookscope plugin. */
export const isForced = (files: SettingsFile[]) => files.some((file) => file.forced && records(file));

export const describeDropped = ({ path, rejected }: SettingsFile): string =>
  `Claude Code drops all of ${path}, with its hooks and rules: ${rejected}. Mend that value.`;

/** What in these settings keeps Claude Code from running Hookscope's hook, and how to mend it. */
export function whyHooksAreOff(files: SettingsFile[]): string | undefined {
  const accepted = files.filter((file) => !file.rejected);
  const disabling = accepted.findLast((file) => file.disableAllHooks !== undefined);
  if (disabling?.disableAllHooks && (disabling.layer === "managed" || !isForced(files))) {
    return `${disabling.path} sets disableAllHooks, so no hook runs. Remove that.`;
  }
  if (isForced(files)) return undefined;
  const managedOnly = files.find((file) => file.layer === "managed" && file.allowManagedHooksOnly);
  if (managedOnly) {
    return `${managedOnly.path} allows only managed hooks. Ask its owner to enable the Hookscope plugin there.`;
  }
  // The user's file is also where the plugin is enabled.
  const dropped = files.find((file) => file.rejected && (file.layer === "user" || records(file)));
  return dropped && !accepted.some(records) ? describeDropped(dropped) : undefined;
}
