import type { KnownName } from "@/lib/model/names";
import type { PriceOverrides } from "@/lib/model/prices";
import { canonicalName } from "@/lib/pricing";
import { familyNamed, isKnownModel, isNoModelId, modelIdFor, unknownModel } from "../model-names";

type Entry = { model?: string; from?: string };

/** An entry keeps its name where the id would make it a second one for the same model and day. */
function renamed<Own extends Entry>(entries: Own[], idFor: (typed: string) => string, isNew: (entry: Own) => boolean) {
  const result = [...entries];
  for (const [at, entry] of entries.entries()) {
    if (!entry.model) continue;
    const model = idFor(entry.model);
    if (model === entry.model) continue;
    const isTaken = result.some(
      (other) => other.model && canonicalName(other.model) === model && other.from === entry.from,
    );
    if (isNew(entry) || !isTaken) result[at] = { ...entry, model };
  }
  return result;
}

function withIds(overrides: PriceOverrides, idFor: (typed: string) => string, isNew: (entry: Entry) => boolean) {
  const { prices, aliases, discounts } = overrides;
  return {
    prices: renamed(prices, idFor, isNew),
    aliases: aliases.map(({ id, model }) => ({ id, model: idFor(model) })),
    ...(discounts && { discounts: renamed(discounts, idFor, isNew) }),
  };
}

/** Version 0.2.0 stored rates for "Opus 5" under that name, where they priced nothing. */
export const withStoredIds = (overrides: PriceOverrides): PriceOverrides =>
  withIds(
    overrides,
    (name) => (isNoModelId(name) ? modelIdFor(name) : name),
    () => false,
  );

/** The models with rates that no request has had, and that no id is mapped to. */
export function unmatchedModels({ prices, aliases }: PriceOverrides, known: KnownName[]): string[] {
  const isMappedTo = (name: string) => aliases.some(({ model }) => canonicalName(model) === canonicalName(name));
  return [...new Set(prices.map(({ model }) => model))].filter(
    (name) => !isKnownModel(name, known) && !isMappedTo(name),
  );
}

/** Rates may be entered before a model's first request, so only a name that can never be an id is refused. */
export function withTypedIds(wanted: PriceOverrides, stored: PriceOverrides, known: KnownName[]): PriceOverrides {
  const isNew = (entry: Entry) => !stored.prices.some(({ model }) => model === entry.model);
  const overrides = withIds(wanted, (name) => modelIdFor(name, known), isNew);
  const hopeless = unmatchedModels(overrides, known).find(
    (model) => isNew({ model }) && (isNoModelId(model) || familyNamed(model)),
  );
  if (hopeless) throw unknownModel(hopeless, known);
  return overrides;
}

export function describeUnmatched(model: string): string {
  const id = modelIdFor(model);
  if (familyNamed(model)) return `The rates for ${model} price nothing: it is a family. Give each model its own.`;
  if (id !== model) return `The rates for ${model} price nothing: its requests name it ${id}.`;
  return `The rates for ${model} price nothing yet: no recorded request has that model.`;
}
