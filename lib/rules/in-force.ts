import { posix } from "node:path";
import { BEHAVIORS } from "@/lib/model/behavior";
import type { HookRegistration, SettingsFile, SettingsLayer, SettingsSnapshot } from "@/lib/model/collector-event";
import { toPosix } from "./paths";
import { parseRule, type Rule } from "./rule";

interface Placed {
  layer: SettingsLayer;
  path: string;
}
export type PlacedRule = Rule & Placed;
export type PlacedHook = HookRegistration & Placed & { pluginRoot?: string; disabled: boolean; rejected?: string };

const isManaged = (file: SettingsFile) => file.layer === "managed";
const isAccepted = (file: SettingsFile) => !file.rejected;

export const isRuleFileOverruled = (file: SettingsFile, { files }: SettingsSnapshot): boolean =>
  !isManaged(file) && files.some((other) => isManaged(other) && other.allowManagedPermissionRulesOnly);

export function rulesInForce(snapshot: SettingsSnapshot): PlacedRule[] {
  const { files, projectDir } = snapshot;
  const followed = files.filter((file) => isAccepted(file) && !isRuleFileOverruled(file, snapshot));
  return followed.flatMap((file) => {
    const { layer, path } = file;
    const root = layer === "user" ? posix.dirname(toPosix(path)) : projectDir;
    return BEHAVIORS.flatMap((behavior) =>
      file[behavior].flatMap((text) => {
        const rule = parseRule(text, behavior, root);
        return rule ? [{ ...rule, layer, path }] : [];
      }),
    );
  });
}

const PRECEDENCE: SettingsLayer[] = ["managed", "local", "project", "user"];

/** Which hooks a setting keeps from running: none, all, or all but the managed ones. */
export function hooksDisabled({ files }: SettingsSnapshot): "none" | "unmanaged" | "all" {
  const deciding = PRECEDENCE.flatMap((layer) => files.filter((file) => file.layer === layer).reverse()).find(
    (file) => isAccepted(file) && file.disableAllHooks !== undefined,
  );
  if (deciding?.disableAllHooks) return isManaged(deciding) ? "all" : "unmanaged";
  return files.some((file) => isManaged(file) && file.allowManagedHooksOnly) ? "unmanaged" : "none";
}

export function isHookFileDisabled(file: SettingsFile, snapshot: SettingsSnapshot): boolean {
  const off = hooksDisabled(snapshot);
  return off === "all" || (off === "unmanaged" && !isManaged(file) && !file.forced);
}

export function registeredHooks(snapshot: SettingsSnapshot): PlacedHook[] {
  return snapshot.files.flatMap((file) => {
    const { layer, path, pluginRoot, hooks, rejected } = file;
    const disabled = isHookFileDisabled(file, snapshot);
    return hooks.map((hook) => ({ ...hook, layer, path, pluginRoot, disabled, rejected }));
  });
}

export const isInForce = ({ disabled, rejected, invalid }: PlacedHook): boolean => !disabled && !rejected && !invalid;

/** A handler that is registered twice runs once. */
export const commandsOf = (hooks: readonly PlacedHook[]): string[] => [...new Set(hooks.map((hook) => hook.command))];
