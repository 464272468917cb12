"use client";

import { Swatch } from "@/components/charts/swatch";
import { FilterValue } from "@/components/filters/filter-value";
import { type Column, countColumn, figureColumn } from "@/components/table/column";
import { Facts } from "@/components/ui/facts";
import { Money } from "@/components/ui/money";
import { PanelSection } from "@/components/ui/side-panel";
import { CAUSE_MEANINGS, causeLabel, DEFINITIONS } from "@/lib/display/cost/labels";
import { formatDuration, formatExact, formatModel, sentenceCase } from "@/lib/display/format";
import type { RequestRow } from "@/lib/model/api/cost-rows";
import { NO_WRITE } from "@/lib/model/cost";
import { describeCaveat } from "@/lib/model/cost-caveat";
import { Arithmetic } from "./arithmetic";
import { PERSON_COLUMN, SESSION_COLUMN, SpanTable, TIME_COLUMN } from "./span-table";
import { spendColor } from "./spend-series";

const causeOf = (row: RequestRow) => row.cause ?? NO_WRITE;

const caveatsOf = ({ caveat, caveatUsd }: RequestRow) =>
  caveat ? [{ kind: caveat, requests: 1, usd: caveatUsd }] : [];

function Cause({ row }: { row: RequestRow }) {
  return (
    <span className="flex items-center gap-1.5">
      <Swatch color={spendColor(row.cause) ?? "var(--color-border)"} />
      {causeLabel(causeOf(row))}
      {row.inferred && <span className="text-muted text-xs">inferred</span>}
    </span>
  );
}

function RequestDetails({ row }: { row: RequestRow }) {
  const { input, output, cacheRead, cacheWrite5m, cacheWrite1h } = row.usage;
  return (
    <>
      <PanelSection title="Cache write">
        <p>
          {CAUSE_MEANINGS[causeOf(row)]} {row.inferred && "Hookscope inferred this; no source states it."}
        </p>
        <Facts
          of={{
            Written: <Arithmetic tokens={row.tokens} usd={row.usd} />,
            Avoidable: <Arithmetic tokens={row.rewrittenTokens} usd={row.avoidableUsd} />,
            Estimate: row.estimatedUsd !== null && <Money usd={row.estimatedUsd} exact />,
            "Pause before": row.gapMs !== null && formatDuration(row.gapMs),
            "Claude Code says": row.clientCause,
          }}
          definitions={{ Avoidable: DEFINITIONS.avoidable }}
        />
      </PanelSection>
      <PanelSection title="Whole request">
        {caveatsOf(row).map((caveat) => (
          <p key={caveat.kind}>{describeCaveat(caveat)}</p>
        ))}
        <Facts
          of={{
            Cost: <Money usd={row.costUsd} caveats={caveatsOf(row)} exact />,
            Model: row.fast ? `${row.model}, fast mode` : row.model,
            Thread: row.subagent ? `Subagent ${row.subagent}` : sentenceCase(row.thread),
            Input: formatExact(input),
            Output: formatExact(output),
            "Cache read": formatExact(cacheRead),
            "5-minute write": formatExact(cacheWrite5m),
            "1-hour write": formatExact(cacheWrite1h),
          }}
        />
      </PanelSection>
    </>
  );
}

const LEADING: Column<RequestRow>[] = [
  { header: "Cause of write", primary: true, cell: (row) => <Cause row={row} /> },
  SESSION_COLUMN,
  PERSON_COLUMN,
  { header: "Model", hideBelow: "md", cell: ({ model }) => <FilterValue facet="model" value={model} /> },
];

const COLUMNS: Record<"ledger" | "requests", Column<RequestRow>[]> = {
  ledger: [
    ...LEADING,
    figureColumn("Pause", ({ gapMs }) => formatDuration(gapMs), { hideBelow: "lg", className: "text-muted" }),
    countColumn("Written", ({ tokens }) => tokens, { hideBelow: "lg" }),
    figureColumn("Avoidable", ({ avoidableUsd }) => <Money usd={avoidableUsd} />, {
      definition: DEFINITIONS.avoidable,
    }),
    figureColumn("Write", ({ usd }) => <Money usd={usd} />),
    TIME_COLUMN,
  ],
  requests: [
    ...LEADING,
    countColumn("Read", ({ usage }) => usage.cacheRead, { hideBelow: "lg" }),
    countColumn("Written", ({ tokens }) => tokens),
    countColumn("Output", ({ usage }) => usage.output, { hideBelow: "lg" }),
    figureColumn("Cost", (row) => <Money usd={row.costUsd} caveats={caveatsOf(row)} />),
    TIME_COLUMN,
  ],
};

export function RequestTable({ list, ...table }: { list: keyof typeof COLUMNS; label: string; rows: RequestRow[] }) {
  return (
    <SpanTable
      {...table}
      hotkeys
      columns={COLUMNS[list]}
      titleOf={(row) => `${causeLabel(causeOf(row))} on ${formatModel(row.model)}`}
      details={(row) => <RequestDetails row={row} />}
    />
  );
}
