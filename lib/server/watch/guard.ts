import { type GuardPolicy, type GuardRules, guardRulesSchema, NO_GUARD_RULES } from "@/lib/model/guard-policy";
import { canonicalName } from "@/lib/pricing";
import type { Db, Queryable } from "@/lib/server/db";
import { readSetting } from "@/lib/server/settings";
import { type Change, changeSetting } from "@/lib/server/settings/change-setting";
import type { Viewer } from "@/lib/server/team";
import { loadPriceOverrides } from "./prices";

const GUARD_SETTING = "guard";

export const loadGuardRules = (db: Queryable): Promise<GuardRules> =>
  readSetting(db, GUARD_SETTING, guardRulesSchema.default(NO_GUARD_RULES));

/** What a collector saves for its guard; null while there is nothing to enforce. */
export async function loadGuardPolicy(db: Queryable): Promise<GuardPolicy | null> {
  const rules = await loadGuardRules(db);
  if (rules.askAboveUsd === null && rules.deniedModels.length === 0) return null;
  return { ...rules, aliases: (await loadPriceOverrides(db)).aliases };
}

const tidy = (rules: GuardRules) => ({ ...rules, deniedModels: [...new Set(rules.deniedModels.map(canonicalName))] });

export function saveGuardRules(db: Db, viewer: Viewer, change: Change<GuardRules>): Promise<GuardRules> {
  return changeSetting(db, viewer, { key: GUARD_SETTING, load: loadGuardRules, tidy }, change);
}
