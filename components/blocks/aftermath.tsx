import { Link } from "@/components/ui/link";
import { Notice } from "@/components/ui/notice";
import { Status } from "@/components/ui/status";
import { LEAD_LABELS } from "@/lib/client/blocks/lead-labels";
import { AFTERMATH_LABELS, soughtSameTarget } from "@/lib/display/blocks/labels";
import { formatClock, plural } from "@/lib/display/format";
import { sessionHref } from "@/lib/display/links";
import type { Investigation, Step } from "@/lib/model/api/blocks";
import { shortInput } from "./block-cells";
import { Leads } from "./leads";

function StepRow({ step, sessionId }: { step: Step; sessionId: string }) {
  const isCall = step.kind === "tool";
  return (
    <li>
      <Link
        href={sessionHref(sessionId, step.spanId)}
        className="-mx-1 flex gap-2 rounded-sm px-1 py-0.5 hover:bg-subtle"
      >
        <span className="shrink-0 text-muted text-xs tabular-nums leading-5">{formatClock(step.at)}</span>
        <span className="shrink-0 font-medium">{isCall ? step.name : "Claude"}</span>
        <span
          className={isCall ? "min-w-0 flex-1 truncate font-mono text-xs leading-5" : "wrap-anywhere min-w-0 flex-1"}
        >
          {shortInput(step.text?.slice(0, 300) ?? "")}
        </span>
        {isCall && step.status !== "ok" && <Status status={step.status} />}
      </Link>
    </li>
  );
}

export function Aftermath({ block }: { block: Investigation }) {
  const { aftermath, leads, after, afterTotal, file } = block;
  const told = aftermath && AFTERMATH_LABELS[aftermath];
  const isDetour = soughtSameTarget(aftermath);
  return (
    <>
      {told && isDetour && (
        <Notice tone={aftermath === "workaround" ? "failed" : "waiting"} title={told.label}>
          {told.meaning}
        </Notice>
      )}
      {told && !isDetour && (
        <p>
          <span className="mr-1 font-medium">{told.label}.</span> <span className="text-muted">{told.meaning}</span>
        </p>
      )}
      {!told && after.length === 0 && <p className="text-muted">Nothing more is recorded in this turn.</p>}
      {aftermath === "unknown" && leads.length === 0 && (
        <p className="text-muted">
          {LEAD_LABELS.unrecorded.meaning} {LEAD_LABELS.unrecorded.findOut}
        </p>
      )}
      <Leads block={block} />
      {leads.length > 0 && after.length > 0 && <p className="text-muted text-xs">The rest of the turn</p>}
      {after.length > 0 && (
        <ol aria-label="The rest of the turn">
          {after.map((step) => (
            <StepRow key={step.spanId} step={step} sessionId={block.sessionId} />
          ))}
        </ol>
      )}
      {afterTotal > after.length && (
        <p className="text-muted text-xs">{plural(afterTotal - after.length, "more step")} on the timeline.</p>
      )}
      {file && (
        <p className="wrap-anywhere text-muted text-xs">
          <Link href={sessionHref(block.sessionId, block.spanId, file)} className="link">
            Find {file} in the whole session
          </Link>
        </p>
      )}
    </>
  );
}
