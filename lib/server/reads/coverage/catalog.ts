import { fold, holds } from "@/lib/common/text-match";
import type { CoverageQuery, Item, ItemQuery, Requirement } from "@/lib/model/api/coverage";
import { BEHAVIORS } from "@/lib/model/behavior";
import type { SettingsLayer } from "@/lib/model/collector-event";
import { type Declared, isMachineWide } from "@/lib/rules/declarations";
import { bareItem, hookItem, ruleItem } from "@/lib/rules/items";
import { badRequest } from "@/lib/server/http";
import type { Snapshot } from "./load-records";

/** An item, with where the team was seen to have it. */
export interface Entry {
  item: Item;
  names: Set<string>;
  layers: Set<SettingsLayer>;
  projects: Set<string | null>;
  isEverywhere: boolean;
  required: Requirement[];
}

export const entryOf = (item: Item, requirements: Requirement[]): Entry => ({
  item,
  names: new Set(),
  layers: new Set(),
  projects: new Set(),
  isEverywhere: false,
  required: requirements.filter(({ id }) => id === item.id),
});

/** The items in these snapshots, by id. */
export function catalogOf(snapshots: Snapshot[], requirements: Requirement[]): Map<string, Entry> {
  const projectsOf = new Map<Declared, Set<string | null>>();
  for (const { declared, project } of snapshots) {
    if (declared) projectsOf.set(declared, (projectsOf.get(declared) ?? new Set<string | null>()).add(project));
  }
  const catalog = new Map<string, Entry>();
  for (const [{ all }, projects] of projectsOf) {
    for (const declaration of all) {
      const { item, layer, names } = declaration;
      const entry = catalog.get(item.id) ?? entryOf(item, requirements);
      catalog.set(item.id, entry);
      entry.layers.add(layer);
      entry.isEverywhere ||= isMachineWide(declaration) || declaration.isFromUsersPlugin === true;
      for (const name of names) entry.names.add(name);
      for (const project of projects) entry.projects.add(project);
    }
  }
  return catalog;
}

/** The projects in which an item is looked for, or null for all: where it is required, else where anyone has it. */
export function scopeOf({ required, projects, isEverywhere }: Entry): (string | null)[] | null {
  if (required.length > 0)
    return required.some(({ project }) => project === null) ? null : required.map((each) => each.project);
  return isEverywhere || projects.size === 0 ? null : [...projects].sort();
}

export function itemFilter({ kind, q }: Pick<CoverageQuery, "kind" | "q">): (item: Item) => boolean {
  const needle = fold(q ?? "");
  return (item) =>
    (!kind || item.kind === kind) &&
    (!q || [item.text, item.event, item.matcher, item.plugin].some((text) => holds(text, needle)));
}

/** The item that a link names. A rule that nobody has is still one. */
export function findItem(catalog: Map<string, Entry>, { id, kind, text, event, matcher }: ItemQuery): Item | null {
  if (id) return catalog.get(id)?.item ?? bareItem(id);
  if (!kind && !text) return null;
  if (!kind || !text) throw badRequest("Name an item by its id, or by both its kind and its text.");
  const named = [...catalog.values()]
    .filter(({ item, names }) => item.kind === kind && (names.has(text) || item.text === text))
    .map(({ item }) => item);
  const behavior = BEHAVIORS.find((each) => each === kind);
  if (behavior) {
    const rule = ruleItem(text, behavior);
    if (!rule) throw badRequest("text: must be a rule, such as Bash(git push *)");
    return catalog.get(rule.id)?.item ?? named[0] ?? rule;
  }
  const ofEvent = named.filter((item) => !event || !item.event || item.event === event);
  const matched = hookItem({ event: event ?? "", type: "", command: "", matcher }, {}, null).matcher;
  return ofEvent.find((item) => item.matcher === matched) ?? ofEvent[0] ?? null;
}
