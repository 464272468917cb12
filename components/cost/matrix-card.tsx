"use client";

import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { ModelChip } from "@/components/ui/model-chip";
import { Money } from "@/components/ui/money";
import { QueryState } from "@/components/ui/query-state";
import { useCursorList } from "@/lib/client/use-api";
import { useFilters } from "@/lib/client/use-filters";
import { formatCount, plural } from "@/lib/display/format";
import type { MatrixCell } from "@/lib/model/api/cost";
import { NO_VALUE } from "@/lib/model/facet";
import { RowsLink } from "./rows-link";

const usdOf = (cell: MatrixCell) => cell.actualUsd ?? cell.estimatedUsd;

function tintOf(cell: MatrixCell, largest: number) {
  const percent = 4 + Math.round((13 * (usdOf(cell) ?? 0)) / largest);
  return { background: `color-mix(in srgb, var(--color-series-2) ${percent}%, transparent)` };
}

function Cell({ cell }: { cell: MatrixCell }) {
  return (
    <RowsLink
      list="switches"
      params={{ fromModel: cell.from ?? NO_VALUE, model: cell.to ?? NO_VALUE, only: "applied" }}
      className="block whitespace-nowrap rounded-sm px-2 py-1.5 hover:underline"
    >
      <span className="block font-medium">
        <Money usd={usdOf(cell)} estimated={cell.actualUsd === null} />
      </span>
      <span className="text-xs">{plural(cell.count, "switch", "switches")}</span>
      {cell.actualUsd !== null && cell.unsettled > 0 && (
        <span className="block text-xs">{formatCount(cell.unsettled)} unsettled</span>
      )}
    </RowsLink>
  );
}

function Matrix({ cells }: { cells: MatrixCell[] }) {
  const models = (side: "from" | "to") => [...new Set(cells.map((cell) => cell[side]))].sort();
  const largest = Math.max(...cells.map((cell) => usdOf(cell) ?? 0)) || 1;
  return (
    <table aria-label="Switches from and to" className="w-full border-separate border-spacing-1 text-center">
      <thead>
        <tr>
          <th scope="col" className="w-px whitespace-nowrap text-left font-normal text-muted text-xs">
            From ↓ to →
          </th>
          {models("to").map((to) => (
            <th key={to} scope="col" className="*:max-w-36">
              <ModelChip model={to} />
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {models("from").map((from) => (
          <tr key={from}>
            <th scope="row" className="text-left *:max-w-36">
              <ModelChip model={from} />
            </th>
            {models("to").map((to) => {
              const cell = cells.find((one) => one.from === from && one.to === to);
              return (
                <td key={to} className="rounded-sm bg-page" style={cell && tintOf(cell, largest)}>
                  {cell && <Cell cell={cell} />}
                </td>
              );
            })}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function MatrixCard() {
  const query = useCursorList("/api/v1/cost/matrix", useFilters().params);
  const roundTrips = (
    <RowsLink list="switches" params={{ only: "round-trips" }} className="link text-xs">
      Round trips
    </RowsLink>
  );
  return (
    <Card title="Switches from and to" description="What they wrote to the cache." actions={roundTrips}>
      <QueryState query={query} empty={<EmptyState title="No model switches" />} className="overflow-x-auto">
        {(cells) => <Matrix cells={cells} />}
      </QueryState>
    </Card>
  );
}
