"use client";

import { shortInput, useWhoColumns } from "@/components/blocks/block-cells";
import { type Column, WHEN_COLUMN } from "@/components/table/column";
import { ExportLink } from "@/components/table/export-link";
import { TableCard } from "@/components/table/table-card";
import { shortCommand } from "@/lib/client/blocks/short-command";
import { useCursorList } from "@/lib/client/use-api";
import { useFilters } from "@/lib/client/use-filters";
import type { HookRun } from "@/lib/model/api/hooks";
import { hookOutput, RunOutcome, runHref, runKey } from "./run-cells";

const PATH = "/api/v1/hooks/runs";

function WentThrough({ run }: { run: HookRun }) {
  return (
    <span title={run.summary ?? undefined}>
      <span className="mr-2 font-medium">{run.tool ?? run.event}</span>{" "}
      {run.readable ? (
        <span className="font-mono text-xs">{shortInput(run.summary ?? "")}</span>
      ) : (
        <span className="text-muted">in a private session</span>
      )}
    </span>
  );
}

const COLUMNS: Column<HookRun>[] = [
  { header: "Went through unchecked", grow: true, cell: (run) => <WentThrough run={run} /> },
  {
    header: "Guard",
    cell: ({ command, contentExpired, readable }) => (
      <span
        title={command ?? undefined}
        className="wrap-anywhere block w-max max-w-44 whitespace-normal py-1 font-mono text-xs @lg:max-w-72"
      >
        {command ? (
          shortCommand(command)
        ) : (
          <span className="font-sans text-muted">
            {!readable ? "Private" : contentExpired ? "Name expired" : "Name not recorded"}
          </span>
        )}
      </span>
    ),
  },
  {
    header: "Failure",
    hideBelow: "sm",
    cell: (run) => (
      <span title={hookOutput(run.message)} className="flex items-center gap-2">
        <RunOutcome run={run} />
        <span className="max-w-56 truncate text-muted text-xs @max-4xl:hidden">{hookOutput(run.message)}</span>
      </span>
    ),
  },
];

export function FailedOpen() {
  const params = { ...useFilters().params, failedOpen: true };
  const query = useCursorList(PATH, { ...params, limit: 8 });
  const columns = [...COLUMNS, ...useWhoColumns(), WHEN_COLUMN];
  return (
    <TableCard
      title="Guards that failed open"
      description={
        'When a guard crashes, times out or prints a broken answer, Claude Code lets the action go ahead. With "onFailure": "block" on the hook, it blocks instead.'
      }
      actions={!!query.data?.length && <ExportLink path={PATH} params={params} things="guards that failed open" />}
      query={query}
      columns={columns}
      rowKey={runKey}
      rowHref={runHref}
      empty={
        <p className="px-4 pb-3 text-muted">
          None was recorded in this period. A session without a transcript shows only the hooks that you wrap.
        </p>
      }
    />
  );
}
