"use client";

import { TriangleAlert } from "lucide-react";
import { parseAsString, useQueryState } from "nuqs";
import { NoMatches } from "@/components/filters/no-matches";
import { DataTable } from "@/components/table/data-table";
import { BarList } from "@/components/ui/bar-list";
import { Card } from "@/components/ui/card";
import { Code } from "@/components/ui/code-block";
import { QueryState } from "@/components/ui/query-state";
import { useMe } from "@/lib/client/accounts/use-me";
import { useApi } from "@/lib/client/use-api";
import { useFilters } from "@/lib/client/use-filters";
import { formatDuration, plural } from "@/lib/display/format";
import type { HookFigures, Hooks } from "@/lib/model/api/hooks";
import { HOOK_COLUMNS } from "./hook-columns";
import { HookPanel } from "./hook-panel";
import { type HookRow, hookRowsOf } from "./hook-row";

function SetupMistakes({ hooks: { items, settingsProblems } }: { hooks: Hooks }) {
  const mistakes = [
    ...items.flatMap(({ event, command, registrations, mistakes, suggestion }) => {
      const told = mistakes.map(({ message }) => message);
      // Its mistakes are to be mended first, and its panel has the suggestion too.
      if (suggestion && told.length === 0) told.push(`It failed open. ${suggestion}`);
      return told.map((message) => ({ what: command, where: [event, registrations[0]?.path], message }));
    }),
    ...settingsProblems.map(({ path, rule, message }) => ({
      what: rule ?? path,
      where: rule ? ["Rule", path] : [],
      message,
    })),
  ];
  if (mistakes.length === 0) return null;
  return (
    <Card flush title="Configuration mistakes">
      <ul>
        {mistakes.map(({ what, where, message }) => (
          <li key={`${what} ${where} ${message}`} className="flex gap-2 border-t px-4 py-2">
            <TriangleAlert className="h-5 w-3.5 shrink-0 text-waiting" />
            <div className="wrap-anywhere min-w-0">
              <Code>{what.length > 200 ? `${what.slice(0, 200)}…` : what}</Code> {message}
              <div className="text-muted text-xs">{where.filter(Boolean).join(" · ")}</div>
            </div>
          </li>
        ))}
      </ul>
    </Card>
  );
}

const hookKey = ({ event, command }: HookRow) => `${event} ${command.slice(0, 500)}`;

const WRAP_HINT = (
  <>
    Claude Code reports nothing of a run that succeeds quietly. For every exit code and time, start the hook's command
    with <Code>~/.hookscope/bin/hookscope wrap --</Code>
  </>
);

const totalsText = ({ runs, blocks, crashes, timeouts }: HookFigures): string =>
  `${plural(runs, "run")}, ${plural(blocks, "block")}, ${plural(crashes, "crash", "crashes")} and ${plural(timeouts, "timeout")}.`;

function EventTimes({ events }: Pick<Hooks, "events">) {
  if (events.length === 0) return null;
  const items = events.map(({ event, runs, totalMs }) => ({
    key: event,
    label: event,
    value: totalMs,
    detail: plural(runs, "run"),
  }));
  return (
    <Card
      title="Time added by event"
      description="From telemetry, which times all of an event's hooks together, Hookscope's own included."
    >
      <BarList label="Time added by event" items={items} formatValue={formatDuration} />
    </Card>
  );
}

export function HookHealth() {
  const query = useApi("/api/v1/hooks", useFilters().params);
  const rows = query.data ? hookRowsOf(query.data) : [];
  const [key, select] = useQueryState("hook", parseAsString.withOptions({ history: "push" }));
  const selected = rows.find((hook) => hookKey(hook) === key);
  const scope = useMe().me?.role === "member" ? "From your own sessions, and those shared with the team." : undefined;
  return (
    <>
      {query.data && <SetupMistakes hooks={query.data} />}
      <Card
        flush
        title="All hooks"
        description={[rows.length > 0 && query.data && totalsText(query.data.totals), scope].filter(Boolean).join(" ")}
        footer={WRAP_HINT}
      >
        <QueryState
          query={query}
          isEmpty={() => rows.length === 0}
          empty={
            <NoMatches things="hooks">
              The hooks in your Claude Code settings appear here after the next recorded session.
            </NoMatches>
          }
        >
          {() => (
            <DataTable
              label="Hooks"
              hotkeys
              columns={HOOK_COLUMNS}
              rows={rows}
              rowKey={hookKey}
              selectedKey={key}
              onSelect={(hook) => select(hookKey(hook))}
            />
          )}
        </QueryState>
      </Card>
      {query.data && <EventTimes events={query.data.events} />}
      {selected && <HookPanel hook={selected} onClose={() => select(null)} />}
    </>
  );
}
