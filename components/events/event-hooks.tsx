import { hookOutput, RunOutcome } from "@/components/hooks/run-cells";
import { Code, CodeBlock } from "@/components/ui/code-block";
import { Status } from "@/components/ui/status";
import { LAYER_LABELS } from "@/lib/display/blocks/labels";
import { formatDuration } from "@/lib/display/format";
import type { EventDetail, EventHook } from "@/lib/model/api/events";

const NOT_SEEN = {
  due: { status: "ok", label: "Due", why: "No run is recorded. Claude Code reports nothing of a quiet success." },
  unsure: { status: "unknown", label: "May have run", why: "The record cannot tell whether it ran." },
  not_run: { status: "failed", label: "Did not run", why: "It fits, but telemetry counts no run of it." },
  other_matcher: { status: "inactive", label: "Not due", why: "Its matcher does not fit." },
  other_if: { status: "inactive", label: "Not due", why: "Its matcher fits, but its if does not." },
  off: { status: "inactive", label: "Off", why: "Hooks are disabled, or Claude Code rejects these settings." },
} as const;

function Hook({ hook: { command, registration, status, run } }: { hook: EventHook }) {
  const notSeen = status === "ran" ? undefined : NOT_SEEN[status];
  return (
    <li className="flex flex-col gap-1 border-t py-2 first:border-0 first:pt-0">
      <div className="flex items-start gap-3">
        <span className="wrap-anywhere min-w-0 flex-1 font-mono text-xs leading-5">
          {command ?? <span className="font-sans text-muted">The record does not say which hook</span>}
        </span>
        {run && run.durationMs !== null && <span className="text-muted">{formatDuration(run.durationMs)}</span>}
        {run && <RunOutcome run={{ ...run, command }} />}
        {notSeen && <Status status={notSeen.status} label={notSeen.label} />}
      </div>
      <p className="text-muted text-xs leading-5">
        {registration && (
          <span title={registration.path}>
            {LAYER_LABELS[registration.layer]}, matcher <Code>{registration.matcher || "*"}</Code>
            {registration.if && (
              <>
                , if <Code>{registration.if}</Code>
              </>
            )}
            .{" "}
          </span>
        )}
        {notSeen?.why}
        {run?.failedOpen && "It failed open: the action went ahead."}
      </p>
      {run?.message && <CodeBlock text={hookOutput(run.message) ?? ""} label="output" />}
    </li>
  );
}

const ORDER: EventHook["status"][] = ["ran", "not_run", "due", "unsure", "other_if", "other_matcher", "off"];

export function EventHooks({ hooks, hasSettings }: Pick<EventDetail, "hooks" | "hasSettings">) {
  return (
    <>
      <ul className="empty:hidden">
        {hooks
          .toSorted((a, b) => ORDER.indexOf(a.status) - ORDER.indexOf(b.status))
          .map((hook, index) => (
            // biome-ignore lint/suspicious/noArrayIndexKey: one command can be registered, and run, several times.
            <Hook key={index} hook={hook} />
          ))}
      </ul>
      {!hasSettings && (
        <p className="text-muted">The settings of this moment are not on record, so which hooks were due is unknown.</p>
      )}
      {hasSettings && hooks.length === 0 && (
        <p className="text-muted">The settings had no hook for this event, apart from Hookscope's own.</p>
      )}
    </>
  );
}
