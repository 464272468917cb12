"use client";

import { Swatch } from "@/components/charts/swatch";
import { FilterValue } from "@/components/filters/filter-value";
import type { Column } from "@/components/table/data-table";
import { Count } from "@/components/ui/count";
import { Fact, Facts } from "@/components/ui/facts";
import { Money } from "@/components/ui/money";
import { PanelSection } from "@/components/ui/side-panel";
import { Term } from "@/components/ui/tooltip";
import { CAUSE_MEANINGS, causeLabel, DEFINITIONS } from "@/lib/client/cost/labels";
import { formatDuration, formatExact, formatModel, sentenceCase } from "@/lib/client/format";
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
        <Facts>
          <Fact label="Written">
            <Arithmetic tokens={row.tokens} usd={row.usd} />
          </Fact>
          <Fact label={<Term definition={DEFINITIONS.avoidable}>Avoidable</Term>}>
            <Arithmetic tokens={row.rewrittenTokens} usd={row.avoidableUsd} />
          </Fact>
          {row.estimatedUsd !== null && (
            <Fact label="Estimate">
              <Money usd={row.estimatedUsd} exact />
            </Fact>
          )}
          {row.gapMs !== null && <Fact label="Pause before">{formatDuration(row.gapMs)}</Fact>}
          {row.clientCause && <Fact label="Claude Code says">{row.clientCause}</Fact>}
        </Facts>
      </PanelSection>
      <PanelSection title="Whole request">
        {caveatsOf(row).map((caveat) => (
          <p key={caveat.kind}>{describeCaveat(caveat)}</p>
        ))}
        <Facts>
          <Fact label="Cost">
            <Money usd={row.costUsd} caveats={caveatsOf(row)} exact />
          </Fact>
          <Fact label="Model">{row.fast ? `${row.model}, fast mode` : row.model}</Fact>
          <Fact label="Thread">{row.subagent ? `Subagent ${row.subagent}` : sentenceCase(row.thread)}</Fact>
          <Fact label="Input">{formatExact(input)}</Fact>
          <Fact label="Output">{formatExact(output)}</Fact>
          <Fact label="Cache read">{formatExact(cacheRead)}</Fact>
          <Fact label="5-minute write">{formatExact(cacheWrite5m)}</Fact>
          <Fact label="1-hour write">{formatExact(cacheWrite1h)}</Fact>
        </Facts>
      </PanelSection>
    </>
  );
}

const figure = (header: string, cell: Column<RequestRow>["cell"], more: Partial<Column<RequestRow>> = {}) =>
  ({ key: header, header, align: "right", cell, ...more }) satisfies Column<RequestRow>;

const LEADING: Column<RequestRow>[] = [
  { key: "cause", header: "Cause of write", primary: true, cell: (row) => <Cause row={row} /> },
  SESSION_COLUMN,
  PERSON_COLUMN,
  { key: "model", header: "Model", hideBelow: "md", cell: ({ model }) => <FilterValue facet="model" value={model} /> },
];

const COLUMNS = {
  ledger: [
    ...LEADING,
    figure("Pause", ({ gapMs }) => formatDuration(gapMs), { hideBelow: "lg", className: "text-muted" }),
    figure("Written", ({ tokens }) => <Count value={tokens} />, { hideBelow: "lg" }),
    figure("Avoidable", ({ avoidableUsd }) => <Money usd={avoidableUsd} />, { definition: DEFINITIONS.avoidable }),
    figure("Write", ({ usd }) => <Money usd={usd} />),
    TIME_COLUMN,
  ],
  requests: [
    ...LEADING,
    figure("Read", ({ usage }) => <Count value={usage.cacheRead} />, { hideBelow: "lg" }),
    figure("Written", ({ tokens }) => <Count value={tokens} />),
    figure("Output", ({ usage }) => <Count value={usage.output} />, { hideBelow: "lg" }),
    figure("Cost", (row) => <Money usd={row.costUsd} caveats={caveatsOf(row)} />),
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
