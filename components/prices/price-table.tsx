import type { ReactNode } from "react";
import { figureColumn } from "@/components/table/column";
import { type Column, DataTable } from "@/components/table/data-table";
import { formatCount, formatUsdExact } from "@/lib/display/format";
import type { ModelPrice } from "@/lib/model/prices";
import { TOKEN_KINDS, type TokenKind } from "@/lib/model/usage";

export const RATE_LABELS: Record<TokenKind, string> = {
  input: "Input",
  output: "Output",
  cacheRead: "Cache read",
  cacheWrite5m: "5m write",
  cacheWrite1h: "1h write",
};

const priceKey = ({ model, from }: ModelPrice): string => `${model} ${from}`;

const dollars = (usd: number) => formatUsdExact(usd).replace(/\.00$/, "");

function tiersOf({ fast, longContext, usOnlyFactor, regionalFactor }: ModelPrice): string {
  const pair = ({ input, output }: { input: number; output: number }) => `${dollars(input)} / ${dollars(output)}`;
  return [
    fast && `fast ${pair(fast)}`,
    longContext && `over ${formatCount(longContext.aboveTokens)} ${pair(longContext.rates)}`,
    usOnlyFactor && `US\u00a0only\u00a0×${usOnlyFactor}`,
    regionalFactor && `regional\u00a0×${regionalFactor}`,
  ]
    .filter(Boolean)
    .join(", ");
}

const COLUMNS: Column<ModelPrice>[] = [
  {
    header: "Model",
    cell: ({ model, from }) => (
      <>
        <span className="font-mono text-xs">{model}</span>
        {from && <span className="text-muted text-xs"> from {from}</span>}
      </>
    ),
  },
  ...TOKEN_KINDS.map(
    (kind): Column<ModelPrice> => figureColumn(RATE_LABELS[kind], ({ rates }) => formatUsdExact(rates[kind])),
  ),
  {
    header: "Also",
    grow: true,
    className: "min-w-72! text-muted text-xs",
    cell: (price) => <div className="whitespace-normal py-1">{tiersOf(price)}</div>,
  },
];

interface Props {
  label: string;
  prices: ModelPrice[];
  actions?: (price: ModelPrice) => ReactNode;
}

export function PriceTable({ label, prices, actions }: Props) {
  const columns = actions ? [...COLUMNS, { header: "Change", align: "right" as const, cell: actions }] : COLUMNS;
  return <DataTable label={label} columns={columns} rows={prices} rowKey={priceKey} />;
}
