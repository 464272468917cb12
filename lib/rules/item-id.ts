import { hash } from "node:crypto";
import type { ItemKind } from "@/lib/model/coverage";

const MAX_PARTS = 50;

/**
 * An item's id is its kind, a digest of what it is, and one for each name that narrows it: a rule's specifier, or the
 * tools in a hook's matcher. So ids alone tell that `Bash|Edit` covers `Bash`, and a requirement need hold no content.
 */
export interface ItemKey {
  kind: ItemKind;
  family: string;
  /** Empty where nothing narrows it. */
  parts: string[];
}

export function itemId(kind: ItemKind, identity: unknown[], narrowedTo: string[] = []): string {
  const family = hash("sha256", JSON.stringify(identity)).slice(0, 16);
  const names = [...new Set(narrowedTo)].sort();
  const parts = names.length > MAX_PARTS ? [names.join("|")] : names;
  return [kind, family, ...parts.map((part) => hash("sha256", family + part).slice(0, 12))].join(".");
}

export function keyOf(id: string): ItemKey {
  const [kind, digest, ...parts] = id.split(".");
  return { kind: kind as ItemKind, family: `${kind}.${digest}`, parts };
}

/** Whether these items of its family together do all that `wanted` does. */
export const covers = (items: readonly ItemKey[], wanted: ItemKey): boolean =>
  items.some(({ parts }) => parts.length === 0) ||
  (wanted.parts.length > 0 && wanted.parts.every((part) => items.some(({ parts }) => parts.includes(part))));

export const overlaps = ({ parts }: ItemKey, wanted: ItemKey): boolean =>
  parts.length === 0 || parts.some((part) => wanted.parts.includes(part));
