import { z } from "zod";
import { modelAliasSchema, modelIdSchema } from "./prices";

/** What an owner decides. With neither set, the guard only shows the cost. */
export const guardRulesSchema = z.object({
  askAboveUsd: z.number().nonnegative().max(1_000_000).nullable(),
  deniedModels: z.array(modelIdSchema).max(200).describe('Ids, names such as "Opus 4.8", or families such as "opus".'),
});
export type GuardRules = z.infer<typeof guardRulesSchema>;

export const NO_GUARD_RULES: GuardRules = { askAboveUsd: null, deniedModels: [] };

/** The copy on a developer's machine. It carries the team's aliases, so a gateway's id cannot slip past a denial. */
export const guardPolicySchema = guardRulesSchema.extend({ aliases: z.array(modelAliasSchema).default([]) });
export type GuardPolicy = z.infer<typeof guardPolicySchema>;
