import { type GuardPolicy, type GuardRules, guardRulesSchema, NO_GUARD_RULES } from "@/lib/model/guard-policy";
import { namesFitting } from "@/lib/model/names";
import { canonicalName, createPriceBook } from "@/lib/pricing";
import type { Db, Queryable } from "@/lib/server/db";
import { LISTED_MODELS, listKnownNames } from "@/lib/server/reads/known-names";
import { readSetting } from "@/lib/server/settings";
import { type Change, changeSetting, thenResolving } from "@/lib/server/settings/change-setting";
import type { Viewer } from "@/lib/server/team";
import { familyNamed, isKnownModel, isNoModelId, modelIdFor, unknownModel } from "./model-names";
import { loadPriceOverrides } from "./prices";

const GUARD_SETTING = "guard";
const VERSION = /^\d+(\.\d+)?$/;

/** The form of 0.2.0 split at spaces and dropped repeats, so "Opus 4.8" and "Opus 5" were stored as Opus, 4.8 and 5. */
function rejoined(names: string[]): string[] {
  return names.flatMap((name, at) => {
    if (familyNamed(name) && VERSION.test(names[at + 1] ?? "")) return [];
    const family =
      VERSION.test(name) && familyNamed(names.slice(0, at).findLast((other) => !VERSION.test(other)) ?? "");
    return family ? `${family} ${name}` : name;
  });
}

const spelledOut = (names: string[], known = LISTED_MODELS): string[] => [
  ...new Set(rejoined(names).map((name) => familyNamed(name) ?? canonicalName(modelIdFor(name, known)))),
];

export async function loadGuardRules(db: Queryable): Promise<GuardRules> {
  const rules = await readSetting(db, GUARD_SETTING, guardRulesSchema.default(NO_GUARD_RULES));
  const deniedModels = rejoined(rules.deniedModels).map(
    (name) => familyNamed(name) ?? (isNoModelId(name) ? modelIdFor(name) : name),
  );
  return { ...rules, deniedModels: [...new Set(deniedModels)] };
}

/** What a collector saves for its guard; null while there is nothing to enforce. */
export async function loadGuardPolicy(db: Queryable): Promise<GuardPolicy | null> {
  const rules = await loadGuardRules(db);
  if (rules.askAboveUsd === null && rules.deniedModels.length === 0) return null;
  // The guard of 0.2.0 knows no families.
  const ofFamilies = rules.deniedModels
    .filter(familyNamed)
    .flatMap((name) => namesFitting("model", name, LISTED_MODELS));
  const deniedModels = [...new Set([...rules.deniedModels, ...ofFamilies.map(({ value }) => value)])];
  return { ...rules, deniedModels, aliases: (await loadPriceOverrides(db)).aliases };
}

export async function listGuardWarnings(db: Queryable, { deniedModels }: GuardRules): Promise<string[]> {
  if (deniedModels.length === 0) return [];
  const [known, overrides] = await Promise.all([listKnownNames(db, "model"), loadPriceOverrides(db)]);
  const { nameOf } = createPriceBook(overrides);
  return deniedModels
    .filter((name) => !familyNamed(name) && !isKnownModel(nameOf(name), known))
    .map((name) => `${name} is neither a listed model nor one that has been used, so it denies nothing yet.`);
}

export async function saveGuardRules(db: Db, viewer: Viewer, change: Change<GuardRules>): Promise<GuardRules> {
  const known = await listKnownNames(db, "model");
  const resolving = thenResolving(change, (rules, stored) => {
    const deniedModels = spelledOut(rules.deniedModels, known);
    const unknown = deniedModels.find((name) => isNoModelId(name) && !stored.deniedModels.includes(name));
    if (unknown) throw unknownModel(unknown, known);
    return { ...rules, deniedModels };
  });
  return changeSetting(db, viewer, { key: GUARD_SETTING, load: loadGuardRules }, resolving);
}
