import { groupBy } from "@/lib/common/lists";
import type { Item } from "@/lib/model/api/coverage";
import { BEHAVIORS } from "@/lib/model/behavior";
import type { EnabledPlugin, SettingsFile, SettingsLayer, SettingsSnapshot } from "@/lib/model/collector-event";
import type { ItemKind, OffReason } from "@/lib/model/coverage";
import { parseMatcher } from "./hook-matcher";
import { hooksDisabled, isHookFileDisabled, isRuleFileOverruled } from "./in-force";
import { type ItemKey, keyOf } from "./item-id";
import { type Folders, hookItem, namedItem, ruleItem } from "./items";

/** One item as one layer has it. */
export interface Declaration extends ItemKey {
  item: Item;
  layer: SettingsLayer;
  path?: string;
  /** What a block may call it. */
  names: string[];
  off?: OffReason;
  /** For a plugin's hook, mod or server: every project has that plugin. */
  isFromUsersPlugin?: boolean;
}

/** A snapshot, as the items that it declares. */
export interface Declared {
  configDir: string;
  projectDir: string;
  all: Declaration[];
  byFamily: Map<string, Declaration[]>;
  /** The kinds of which its collector said nothing. */
  unknownKinds: ItemKind[];
  unreadableLayers: SettingsLayer[];
  /** Why no hook in the user's file would run. */
  userHooksOff?: OffReason;
}

/** Whether it holds in every project on its machine. */
export const isMachineWide = ({ layer }: { layer: SettingsLayer }): boolean => layer === "user" || layer === "managed";

const declare = (item: Item, rest: Omit<Declaration, "item" | keyof ItemKey>): Declaration => ({
  ...keyOf(item.id),
  item,
  ...rest,
});

const folderOf = (path: string) => path.replace(/[\\/][^\\/]*$/, "");

/** Version 0.2.0 does not name it. Claude Code keeps it in `plugins/cache/MARKETPLACE/NAME/VERSION`. */
function pluginOf({ layer, plugin, mod, pluginRoot = "" }: SettingsFile): string | null {
  if (layer !== "plugin") return null;
  const folders = pluginRoot.split(/[\\/]/);
  return plugin ?? mod ?? folders.at(folders.at(-4) === "cache" ? -2 : -1) ?? null;
}

const isUsersPlugin = ({ plugins = [] }: SettingsSnapshot, plugin: string | null | undefined): boolean =>
  plugins.some((enabled) => isMachineWide(enabled) && enabled.name.startsWith(`${plugin}@`));

const whyHooksAreOff = ({ files }: SettingsSnapshot): OffReason =>
  files.some((file) => file.layer === "managed" && file.allowManagedHooksOnly) ? "managed_only" : "hooks_disabled";

function declaredInFile(file: SettingsFile, snapshot: SettingsSnapshot): Declaration[] {
  const { layer, path } = file;
  const folders: Folders = {
    homeDir: snapshot.homeDir,
    projectDir: layer === "project" || layer === "local" ? snapshot.projectDir : undefined,
    configDir: layer === "user" ? folderOf(path) : undefined,
  };
  const plugin = pluginOf(file);
  const place = { layer, path, isFromUsersPlugin: isUsersPlugin(snapshot, plugin) };
  const rejected = file.rejected ? "file_rejected" : undefined;
  const rulesOff = rejected ?? (isRuleFileOverruled(file, snapshot) ? "managed_only" : undefined);
  const hooksOff = rejected ?? (isHookFileDisabled(file, snapshot) ? whyHooksAreOff(snapshot) : undefined);
  const rules = BEHAVIORS.flatMap((behavior) =>
    file[behavior].flatMap((written) => {
      const item = ruleItem(written, behavior, folders);
      return item ? declare(item, { ...place, names: [written], off: rulesOff }) : [];
    }),
  );
  const hooks = file.hooks.map((hook) => {
    const isInvalid = hook.invalid || parseMatcher(hook).kind === "invalid";
    const off = hooksOff ?? (isInvalid ? "invalid" : hook.scriptMissing ? "script_missing" : undefined);
    const names = [hook.command, hook.statusMessage ?? []].flat();
    return declare(hookItem(hook, folders, plugin), { ...place, names, off });
  });
  const mods = file.mod ? [declare(namedItem("mod", file.mod), { ...place, names: [], off: hooksOff })] : [];
  return [...rules, ...hooks, ...mods];
}

export function declaredIn(snapshot: SettingsSnapshot): Declared {
  const { files, plugins, mcpServers, homeDir, projectDir } = snapshot;
  const listed = (kind: ItemKind, entries: EnabledPlugin[] = []) =>
    entries.map(({ name, layer, disabled, notInstalled }) =>
      declare(namedItem(kind, name), {
        layer,
        names: [],
        off: disabled ? "disabled" : notInstalled ? "not_installed" : undefined,
        isFromUsersPlugin: layer === "plugin" && isUsersPlugin(snapshot, name.split(":")[1]),
      }),
    );
  const all = [
    ...files.flatMap((file) => declaredInFile(file, snapshot)),
    ...listed("plugin", plugins),
    ...listed("mcp", mcpServers),
  ];
  const userFile = files.find(({ layer }) => layer === "user");
  return {
    configDir: userFile ? folderOf(userFile.path) : `${homeDir}${homeDir.includes("\\") ? "\\" : "/"}.claude`,
    projectDir,
    all,
    byFamily: groupBy(all, ({ family }) => family),
    unknownKinds: [...(plugins ? [] : ["plugin" as const]), ...(mcpServers ? [] : ["mcp" as const])],
    unreadableLayers: files.flatMap(({ layer, unreadable }) => (unreadable ? layer : [])),
    userHooksOff: hooksDisabled(snapshot) === "none" ? undefined : whyHooksAreOff(snapshot),
  };
}
