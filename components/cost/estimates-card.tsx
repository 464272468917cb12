"use client";

import type { ReactNode } from "react";
import { type Column, DataTable } from "@/components/table/data-table";
import { Card } from "@/components/ui/card";
import { Money } from "@/components/ui/money";
import { QueryState } from "@/components/ui/query-state";
import { Term } from "@/components/ui/tooltip";
import { useCostSummary } from "@/lib/client/cost/use-cost";
import { DEFINITIONS } from "@/lib/display/cost/labels";
import { formatCount } from "@/lib/display/format";
import type { CostSummary, SwitchTotals } from "@/lib/model/api/cost";
import type { SwitchSubset } from "@/lib/model/api/cost-rows";
import { usesOwnRates } from "@/lib/model/rates-in-use";
import { RowsLink } from "./rows-link";

interface Line {
  label: string;
  definition?: string;
  /** A part of the line above. */
  indented?: true;
  only: SwitchSubset;
  figure(totals: SwitchTotals): ReactNode;
}

const LINES: Line[] = [
  { label: "Applied", only: "applied", figure: ({ applied }) => formatCount(applied) },
  {
    label: "Written",
    definition: DEFINITIONS.actual,
    only: "applied",
    figure: ({ actualUsd }) => <Money usd={actualUsd} />,
  },
  {
    label: "Extra cost",
    definition: DEFINITIONS.extra,
    only: "applied",
    figure: ({ extraUsd }) => <Money usd={extraUsd} />,
  },
  {
    label: "Comparable",
    definition: "Those with both an estimate and a measured write.",
    only: "compared",
    figure: ({ compared }) => formatCount(compared.count),
  },
  {
    label: "Estimated",
    indented: true,
    definition: "Claude Code's forecast: the whole context at the cache-write price, at the same rates as the actual.",
    only: "compared",
    figure: ({ compared }) => <Money usd={compared.repricedUsd} />,
  },
  { label: "Actual", indented: true, only: "compared", figure: ({ compared }) => <Money usd={compared.actualUsd} /> },
  {
    label: "Unsettled",
    definition: DEFINITIONS.unsettled,
    only: "unsettled",
    figure: ({ unsettled }) => (unsettled.count > 0 ? <Money usd={unsettled.estimatedUsd} estimated /> : "None"),
  },
  {
    label: "Avoided by a block or cancel",
    only: "blocked",
    figure: ({ blocked }) => (blocked.count > 0 ? <Money usd={blocked.estimatedUsd} estimated /> : "None"),
  },
];

function columnsOf({ switches, resumes }: CostSummary): Column<Line>[] {
  const figures = (kind: string, header: string, totals: SwitchTotals): Column<Line> => ({
    header,
    align: "right",
    cell: ({ only, figure }) => (
      <RowsLink list="switches" params={{ kind, only }}>
        {figure(totals)}
      </RowsLink>
    ),
  });
  return [
    {
      header: "Figure",
      grow: true,
      cell: ({ label, definition, indented }) => (
        <span className={indented && "pl-4"}>
          <Term definition={definition}>{label}</Term>
        </span>
      ),
    },
    figures("switch", "Switches", switches),
    figures("resume", "Resumes", resumes),
  ];
}

export function EstimatesCard() {
  const query = useCostSummary();
  const basis =
    query.data && usesOwnRates(query.data.rates)
      ? " Comparable estimates are converted to your rates. The others are as Claude Code gave them, usually at list prices."
      : "";
  return (
    <Card
      flush
      title="Estimated beside actual"
      description={`Each write is counted once, however often it was announced.${basis}`}
    >
      <QueryState query={query}>
        {(summary) => (
          <DataTable
            label="Estimated beside actual"
            columns={columnsOf(summary)}
            rows={LINES}
            rowKey={({ label }) => label}
          />
        )}
      </QueryState>
    </Card>
  );
}
