import { useMemo } from "react";
import type { BarItem } from "@/components/ui/bar-list";
import { modelColor } from "@/components/ui/model-chip";
import { SidePanel } from "@/components/ui/side-panel";
import { ACTIVITIES } from "@/lib/client/timeline/activity";
import { type TimeSpent, timeSpent } from "@/lib/client/timeline/time-spent";
import type { SpanNode } from "@/lib/client/timeline/tree";
import type { Timeline } from "@/lib/client/timeline/use-timeline";
import { sumOf } from "@/lib/common/lists";
import { formatDuration, formatModel, formatPercent, formatRunTime, plural } from "@/lib/display/format";
import { titleOf, toolTitle } from "@/lib/display/timeline/labels";
import { ACTIVITY_LOOKS, percent } from "./look";
import { largestFirst, Ranking, topRows } from "./ranking";

const MOST_NAMES = 6;

const TimeRanking = (props: { title: string; items: BarItem[] }) => <Ranking {...props} formatValue={formatDuration} />;

function Parts({ spent, hasResponses }: { spent: TimeSpent; hasResponses: boolean }) {
  const rest = {
    label: hasResponses ? "Claude Code and hooks" : "Model, Claude Code and hooks",
    color: "var(--color-border)",
  };
  const parts = [
    ...ACTIVITIES.map((activity) => ({ ...ACTIVITY_LOOKS[activity], ms: spent[activity] })),
    { ...rest, ms: spent.other },
  ].filter(({ ms }) => ms > 0);
  return (
    <div className="flex flex-col gap-2">
      <div aria-hidden className="flex h-3 gap-px overflow-hidden rounded-sm">
        {parts.map(({ label, color, ms }) => (
          <span key={label} style={{ width: percent(ms / spent.total), background: color }} />
        ))}
      </div>
      <table aria-label="Time in turns" className="tabular-nums">
        <tbody>
          {parts.map(({ label, color, ms }) => (
            <tr key={label} className="h-7">
              <th scope="row" className="w-full text-left font-normal">
                <span className="mr-2 inline-block size-2.5 rounded-xs" style={{ background: color }} />
                {label}
              </th>
              <td className="pr-3 text-right text-muted text-xs">{formatPercent(ms / spent.total)}</td>
              <td className="min-w-14 whitespace-nowrap text-right font-medium">{formatDuration(ms)}</td>
            </tr>
          ))}
          <tr className="h-7 border-t font-medium">
            <th scope="row" colSpan={2} className="text-left font-medium">
              In turns
              {spent.waiting > 0 && (
                <span className="ml-2 font-normal text-muted text-xs">
                  {formatDuration(spent.total - spent.waiting)} active, without the waiting
                </span>
              )}
            </th>
            <td className="whitespace-nowrap text-right">{formatDuration(spent.total)}</td>
          </tr>
        </tbody>
      </table>
    </div>
  );
}

/** The largest by name and the rest as one, so that the list adds up to its part. */
function sharesOf(times: Map<string, number>, lookOf: (name: string) => Pick<BarItem, "label" | "color">): BarItem[] {
  const all = largestFirst(Array.from(times, ([key, value]) => ({ key, value, ...lookOf(key) })));
  const rest = all.length > MOST_NAMES + 1 ? all.splice(MOST_NAMES) : [];
  if (rest.length > 0) all.push({ key: "", label: `${rest.length} others`, value: sumOf(rest, ({ value }) => value) });
  const total = sumOf(all, ({ value }) => value);
  return all.map((item) => ({ ...item, detail: formatPercent((item.value ?? 0) / total) }));
}

function mostlyOf(turn: SpanNode): string | undefined {
  const spent = timeSpent([turn]);
  const activity = ACTIVITIES.find((one) => spent[one] > spent.total / 2);
  return activity && `${formatPercent(spent[activity] / spent.total)} ${activity}`;
}

const callDetail = ({ span }: SpanNode) => (span.background ? `${titleOf(span)}, background` : titleOf(span));

/** Why a session took as long as it did. Each turn, call and wait leads to its row. */
export default function TimeBreakdown({ timeline }: { timeline: Timeline }) {
  const { tree, spans, setParams } = timeline;
  const spent = useMemo(() => timeSpent(tree.roots.filter(({ span }) => span.kind === "prompt")), [tree]);
  const hasResponses = spans.some((span) => span.kind === "response");
  const turns = spans.filter((span) => span.kind === "prompt" && span.durationMs).length;
  const calls = (upperBound?: true) =>
    topRows(timeline, (span) => span.upperBound === upperBound && span.runMs, callDetail);
  return (
    <SidePanel
      title="Where the time went"
      subtitle={`${plural(turns, "turn")}, without the pauses between them`}
      onClose={() => setParams({ timing: null })}
    >
      <Parts spent={spent} hasResponses={hasResponses} />
      {spans.some((span) => span.upperBound && !span.background) && (
        <p className="text-muted text-xs">
          Some calls are known only from the transcript, which does not record a wait for permission. Any such wait
          counts as tool time.
        </p>
      )}
      <TimeRanking
        title="Longest turns"
        items={topRows(timeline, (span) => span.kind === "prompt" && span.durationMs, mostlyOf)}
      />
      <TimeRanking
        title="Model time by model"
        items={sharesOf(spent.byName.model, (name) => ({ label: formatModel(name), color: modelColor(name) }))}
      />
      <TimeRanking
        title="Tool time by tool"
        items={sharesOf(spent.byName.tools, (name) => ({ label: toolTitle(name), color: ACTIVITY_LOOKS.tools.color }))}
      />
      <TimeRanking title="Slowest calls" items={calls()} />
      <Ranking
        title="Longest calls that were not measured"
        items={calls(true)}
        formatValue={(ms) => formatRunTime(ms, true)}
      />
      <TimeRanking title="Longest waits for a person" items={topRows(timeline, (span) => span.waitMs, callDetail)} />
    </SidePanel>
  );
}
