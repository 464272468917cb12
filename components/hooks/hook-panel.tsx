"use client";

import { EveryoneLink } from "@/components/coverage/everyone-link";
import { LoadMore } from "@/components/table/load-more";
import { Code, CodeBlock } from "@/components/ui/code-block";
import { Facts } from "@/components/ui/facts";
import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { QueryState } from "@/components/ui/query-state";
import { RelativeTime } from "@/components/ui/relative-time";
import { PanelSection, SidePanel } from "@/components/ui/side-panel";
import { useCursorList } from "@/lib/client/use-api";
import { useFilters } from "@/lib/client/use-filters";
import { LAYER_LABELS } from "@/lib/display/blocks/labels";
import { formatCount, formatDuration } from "@/lib/display/format";
import { MOD_EVENTS } from "@/lib/model/hook-event-names";
import { runsText, timeText } from "./hook-columns";
import { type HookRow, WHY_UNNAMED } from "./hook-row";
import { hookOutput, RunOutcome, runHref, runKey } from "./run-cells";

function asksText({ asks, asksApproved, asksRefused }: HookRow): string {
  const answers = { "went ahead": asksApproved, refused: asksRefused, unknown: asks - asksApproved - asksRefused };
  const told = Object.entries(answers).flatMap(([label, count]) => (count > 0 ? `${formatCount(count)} ${label}` : []));
  return asks === 0 ? "0" : `${formatCount(asks)}: ${told.join(", ")}`;
}

function Runs({ hook: { event, command, why } }: { hook: HookRow }) {
  const params = { ...useFilters().params, event, ...(why ? { unnamed: why } : { command }), limit: 10 };
  const query = useCursorList("/api/v1/hooks/runs", params, { keepPrevious: false });
  return (
    <QueryState query={query} empty={<p className="text-muted">None was recorded in this period.</p>}>
      {(runs) => (
        <>
          <ul>
            {runs.map((run) => (
              <li key={runKey(run)} className="flex flex-col gap-1 border-t py-2">
                <Link href={runHref(run)} className="flex items-center gap-2 hover:underline">
                  <RunOutcome run={run} />
                  <span className="min-w-0 flex-1 truncate font-mono text-xs">{run.summary}</span>
                  {run.durationMs !== null && (
                    <span className="text-muted text-xs">{formatDuration(run.durationMs)}</span>
                  )}
                  <span className="text-muted text-xs">
                    <RelativeTime at={run.at} />
                  </span>
                </Link>
                {run.message && <CodeBlock text={hookOutput(run.message) ?? ""} label="output" />}
              </li>
            ))}
          </ul>
          <LoadMore query={query} />
        </>
      )}
    </QueryState>
  );
}

function Registrations({ hook }: { hook: HookRow }) {
  return (
    <PanelSection title="Registered">
      {hook.registrations.length === 0 && (
        <p className="text-muted">
          {MOD_EVENTS.includes(hook.event)
            ? "This plugin's mod runs inside Claude Code. Only its blocks are recorded: a crash leaves no trace."
            : "It is in none of the latest settings that were recorded."}
        </p>
      )}
      {hook.registrations.map(({ layer, path, type, matcher, timeout, async, onFailure, if: condition }) => (
        <div key={`${path} ${matcher} ${condition} ${timeout} ${async}`} className="wrap-anywhere">
          {LAYER_LABELS[layer]}: {async && "async "}
          {type} hook, matcher <Code>{matcher || "*"}</Code>
          {condition && (
            <>
              , if <Code>{condition}</Code>
            </>
          )}
          {timeout !== null && `, timeout ${timeout}s`}
          {onFailure === "block" && ", blocks on failure"}
          <div className="font-mono text-muted text-xs">{path}</div>
        </div>
      ))}
      <div>
        <EveryoneLink
          kind={MOD_EVENTS.includes(hook.event) ? "mod" : "hook"}
          text={hook.command}
          event={hook.event}
          matcher={hook.registrations[0]?.matcher ?? undefined}
        />
      </div>
    </PanelSection>
  );
}

export function HookPanel({ hook, onClose }: { hook: HookRow; onClose: () => void }) {
  const { hrefWith } = useFilters();
  return (
    <SidePanel title={`${hook.event} hook`} onClose={onClose}>
      {hook.why ? (
        <p className="text-muted">{WHY_UNNAMED[hook.why].meaning}</p>
      ) : (
        <CodeBlock text={hook.command} label="command" />
      )}
      {hook.mistakes.map(({ message }) => (
        <Notice key={message} tone="waiting">
          {message}
        </Notice>
      ))}
      {hook.suggestion && <Notice>{hook.suggestion}</Notice>}
      {!hook.why && <Registrations hook={hook} />}
      <PanelSection title="In this period">
        <Facts
          of={{
            Runs: runsText(hook),
            Blocks:
              hook.blocks === 0 || hook.why ? (
                formatCount(hook.blocks)
              ) : (
                <Link href={hrefWith("/blocks", { hook: hook.command })} className="text-accent hover:underline">
                  {formatCount(hook.blocks)}
                </Link>
              ),
            Asks: asksText(hook),
            "Failed open": formatCount(hook.failedOpen),
            Crashes: formatCount(hook.crashes),
            Timeouts: formatCount(hook.timeouts),
            Feedback: formatCount(hook.feedback),
            Rewrites: formatCount(hook.rewrites),
            "Added context": formatCount(hook.injections),
            "Time added": timeText(hook),
          }}
        />
      </PanelSection>
      <PanelSection title="Runs that did something">
        <Runs hook={hook} />
      </PanelSection>
    </SidePanel>
  );
}
