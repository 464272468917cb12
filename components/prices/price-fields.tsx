import type { FormValues } from "@/components/ui/form";
import { Field, Input } from "@/components/ui/input";
import { NameInput } from "@/components/ui/name-input";
import type { ModelPrice, TokenRates } from "@/lib/model/prices";
import { TOKEN_KINDS } from "@/lib/model/usage";
import { RATE_LABELS } from "./price-table";

const LONG_RATES = "longContext.rates";

function Amount({ label, name, value, required }: { label: string; name: string; value?: number; required?: boolean }) {
  return (
    <Field label={label}>
      <Input type="number" min="0" step="any" name={name} required={required} defaultValue={value} />
    </Field>
  );
}

function Rates({ tier, rates }: { tier: "rates" | typeof LONG_RATES; rates?: TokenRates }) {
  return TOKEN_KINDS.map((kind) => (
    <Amount
      key={kind}
      label={tier === LONG_RATES ? `Long ${RATE_LABELS[kind].toLowerCase()}` : RATE_LABELS[kind]}
      name={`${tier}.${kind}`}
      value={rates?.[kind]}
      required={tier === "rates"}
    />
  ));
}

export function PriceFields({ price }: { price: Partial<ModelPrice> }) {
  const { model, from, rates, fast, longContext, usOnlyFactor, regionalFactor } = price;
  return (
    <>
      <div className="grid grid-cols-[2fr_1fr] gap-3">
        <Field label="Model">
          <NameInput kind="model" name="model" required defaultValue={model} placeholder="claude-opus-5" />
        </Field>
        <Field label="From" hint="Empty is all history.">
          <Input name="from" type="date" defaultValue={from} />
        </Field>
      </div>
      <div className="grid grid-cols-3 gap-3">
        <Rates tier="rates" rates={rates} />
      </div>
      <details open={Boolean(fast ?? longContext ?? usOnlyFactor ?? regionalFactor)}>
        <summary className="font-medium text-xs">Fast mode, long context and regions</summary>
        <p className="mt-1 text-muted text-xs">
          Without fast rates, fast mode costs as many times your rates as it does the list's. A long-context premium
          ends on the day that the list's did.
        </p>
        <div className="mt-2 grid grid-cols-2 gap-3">
          <Amount label="Fast input" name="fast.input" value={fast?.input} />
          <Amount label="Fast output" name="fast.output" value={fast?.output} />
          <Amount label="US-only factor" name="usOnlyFactor" value={usOnlyFactor} />
          <Amount label="Regional factor" name="regionalFactor" value={regionalFactor} />
        </div>
        <div className="mt-3 grid grid-cols-3 gap-3">
          <Amount label="Long above tokens" name="aboveTokens" value={longContext?.aboveTokens} />
          <Rates tier={LONG_RATES} rates={longContext?.rates} />
        </div>
      </details>
    </>
  );
}

/** A tier that is filled in part is sent as it is, and the server names what is missing. */
export function priceFrom(values: FormValues): object {
  const amount = (name: string) => (values[name] ? Number(values[name]) : undefined);
  function amounts(tier: string, kinds: readonly string[]) {
    const given = kinds.filter((kind) => values[`${tier}.${kind}`]);
    return given.length > 0 ? Object.fromEntries(given.map((kind) => [kind, amount(`${tier}.${kind}`)])) : undefined;
  }
  const long = { aboveTokens: amount("aboveTokens"), rates: amounts(LONG_RATES, TOKEN_KINDS) };
  return {
    model: values.model,
    from: values.from || undefined,
    rates: amounts("rates", TOKEN_KINDS),
    fast: amounts("fast", ["input", "output"]),
    longContext: (long.aboveTokens ?? long.rates) ? long : undefined,
    usOnlyFactor: amount("usOnlyFactor"),
    regionalFactor: amount("regionalFactor"),
  };
}
