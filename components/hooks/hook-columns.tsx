import type { Column } from "@/components/table/column";
import { countColumn, figureColumn } from "@/components/table/column";
import { shortCommand } from "@/lib/client/blocks/short-command";
import { LAYER_LABELS } from "@/lib/display/blocks/labels";
import { formatCount, formatDuration, plural, UNKNOWN } from "@/lib/display/format";
import type { HookHealth } from "@/lib/model/api/hooks";
import type { HookRow } from "./hook-row";

function joined(values: string[], className = "") {
  const text = [...new Set(values)].join(", ");
  return (
    <span title={text} className={`block max-w-36 truncate ${text ? className : "text-muted"}`}>
      {text || UNKNOWN}
    </span>
  );
}

const matcherOf = ({ matcher }: { matcher: string | null }) => matcher || "*";

export const runsText = ({ runs, runsExact }: HookHealth): string => `${formatCount(runs)}${runsExact ? "" : "+"}`;

export function timeText({ totalMs, timedRuns }: HookHealth): string {
  if (totalMs === null) return "No run was timed";
  return `${formatDuration(totalMs)} over ${plural(timedRuns, "timed run")}, ${formatDuration(totalMs / timedRuns)} on average`;
}

const timeCell = (hook: HookHealth) => (
  <span title={timeText(hook)} className={hook.totalMs === null ? "text-muted" : undefined}>
    {formatDuration(hook.totalMs)}
    {hook.totalMs !== null && (hook.timedRuns < hook.runs || !hook.runsExact) && "+"}
  </span>
);

export const HOOK_COLUMNS: Column<HookRow>[] = [
  {
    header: "Hook",
    grow: true,
    cell: ({ command, why }) => (
      <span title={command} className={why ? "text-muted" : "font-mono text-xs"}>
        {shortCommand(command)}
      </span>
    ),
  },
  { header: "Event", hideBelow: "sm", cell: (hook) => hook.event },
  {
    header: "Matcher",
    hideBelow: "md",
    cell: ({ registrations }) => joined(registrations.map(matcherOf), "font-mono text-xs"),
  },
  { header: "Type", hideBelow: "xl", cell: ({ registrations }) => joined(registrations.map(({ type }) => type)) },
  {
    header: "Source",
    hideBelow: "lg",
    cell: ({ registrations }) => joined(registrations.map(({ layer }) => LAYER_LABELS[layer].replace(" settings", ""))),
  },
  figureColumn("Runs", runsText, {
    definition:
      "The recorded events that the hook fits. With a +, only runs that left a trace or that telemetry confirms are counted.",
  }),
  countColumn("Blocks", (hook) => hook.blocks, { hideBelow: "sm" }),
  countColumn("Asks", (hook) => hook.asks, { hideBelow: "lg" }),
  countColumn("Crashes", (hook) => hook.crashes, { tone: "failed" }),
  countColumn("Timeouts", (hook) => hook.timeouts, { hideBelow: "md", tone: "failed" }),
  countColumn("Rewrites", (hook) => hook.rewrites, { hideBelow: "xl" }),
  countColumn("Context", (hook) => hook.injections, {
    definition: "Runs that added text to what the model reads.",
    hideBelow: "xl",
  }),
  figureColumn("Time", timeCell, {
    definition: "Over the runs that a source timed. With a +, others were not timed; hookscope wrap times every run.",
    hideBelow: "md",
  }),
];
