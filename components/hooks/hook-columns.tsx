import type { Column } from "@/components/table/column";
import { Count } from "@/components/ui/count";
import { LAYER_LABELS } from "@/lib/client/blocks/labels";
import { shortCommand } from "@/lib/client/blocks/short-command";
import { formatCount, formatDuration, plural, UNKNOWN } from "@/lib/client/format";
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

export const runsText = ({ runs, runsExact }: HookHealth): string => `${formatCount(runs)}${runsExact ? "" : "+"}`;

export function timeText({ totalMs, timedRuns }: HookHealth): string {
  if (totalMs === null) return "No run was timed";
  return `${formatDuration(totalMs)} over ${plural(timedRuns, "timed run")}, ${formatDuration(totalMs / timedRuns)} on average`;
}

export const HOOK_COLUMNS: Column<HookRow>[] = [
  {
    key: "command",
    header: "Hook",
    grow: true,
    cell: ({ command, why }) => (
      <span title={command} className={why ? "text-muted" : "font-mono text-xs"}>
        {shortCommand(command)}
      </span>
    ),
  },
  { key: "event", header: "Event", hideBelow: "sm", cell: (hook) => hook.event },
  {
    key: "matcher",
    header: "Matcher",
    hideBelow: "md",
    cell: ({ registrations }) =>
      joined(
        registrations.map(({ matcher }) => matcher || "*"),
        "font-mono text-xs",
      ),
  },
  {
    key: "type",
    header: "Type",
    hideBelow: "xl",
    cell: ({ registrations }) => joined(registrations.map(({ type }) => type)),
  },
  {
    key: "source",
    header: "Source",
    hideBelow: "lg",
    cell: ({ registrations }) => joined(registrations.map(({ layer }) => LAYER_LABELS[layer].replace(" settings", ""))),
  },
  {
    key: "runs",
    header: "Runs",
    definition:
      "The recorded events that the hook fits. With a +, only runs that left a trace or that telemetry confirms are counted.",
    align: "right",
    cell: runsText,
  },
  { key: "blocks", header: "Blocks", align: "right", hideBelow: "sm", cell: (hook) => <Count value={hook.blocks} /> },
  { key: "asks", header: "Asks", align: "right", hideBelow: "lg", cell: (hook) => <Count value={hook.asks} /> },
  { key: "crashes", header: "Crashes", align: "right", cell: (hook) => <Count value={hook.crashes} tone="failed" /> },
  {
    key: "timeouts",
    header: "Timeouts",
    align: "right",
    hideBelow: "md",
    cell: (hook) => <Count value={hook.timeouts} tone="failed" />,
  },
  {
    key: "rewrites",
    header: "Rewrites",
    align: "right",
    hideBelow: "xl",
    cell: (hook) => <Count value={hook.rewrites} />,
  },
  {
    key: "injections",
    header: "Context",
    definition: "Runs that added text to what the model reads.",
    align: "right",
    hideBelow: "xl",
    cell: (hook) => <Count value={hook.injections} />,
  },
  {
    key: "time",
    header: "Time",
    definition: "Over the runs that a source timed. With a +, others were not timed; hookscope wrap times every run.",
    align: "right",
    hideBelow: "md",
    cell: (hook) => (
      <span title={timeText(hook)} className={hook.totalMs === null ? "text-muted" : undefined}>
        {formatDuration(hook.totalMs)}
        {hook.totalMs !== null && (hook.timedRuns < hook.runs || !hook.runsExact) && "+"}
      </span>
    ),
  },
];
