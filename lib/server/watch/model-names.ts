import { describeUnresolved, type KnownName, modelPartsOf, resolveName } from "@/lib/model/names";
import { canonicalName } from "@/lib/pricing";
import { badRequest } from "@/lib/server/http/api-error";
import { LISTED_MODELS } from "@/lib/server/reads/known-names";

const FAMILIES = new Set(LISTED_MODELS.map(({ value }) => modelPartsOf(value)?.family));

/** `opus`, for "Opus" but not for "Opus 5". */
export function familyNamed(typed: string): string | undefined {
  const parts = modelPartsOf(canonicalName(typed));
  return parts && !parts.version && FAMILIES.has(parts.family) ? parts.family : undefined;
}

/** No request ever names its model so. */
export const isNoModelId = (typed: string): boolean => /\s/.test(typed);

export const isKnownModel = (typed: string, known: readonly KnownName[]): boolean =>
  known.some(({ value }) => value === canonicalName(typed));

/**
 * The id for a name such as "Opus 5", also of a version that is yet to be listed. Any other name stays as it is, and so
 * does one that a gateway really uses.
 */
export function modelIdFor(typed: string, known: readonly KnownName[] = LISTED_MODELS): string {
  const name = canonicalName(typed);
  const parts = modelPartsOf(name);
  if (isKnownModel(typed, known) || !parts?.version || !FAMILIES.has(parts.family)) return typed;
  return resolveName("model", name, LISTED_MODELS) ?? `claude-${parts.family}-${parts.version}`;
}

export const unknownModel = (typed: string, known: readonly KnownName[]) =>
  badRequest(describeUnresolved("model", typed, known));
