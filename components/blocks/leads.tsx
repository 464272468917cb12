import { Badge } from "@/components/ui/badge";
import { CodeBlock } from "@/components/ui/code-block";
import { Link } from "@/components/ui/link";
import { Status } from "@/components/ui/status";
import type { Tone } from "@/components/ui/tone";
import { APPROVER_LABELS, LEAD_LABELS } from "@/lib/client/blocks/lead-labels";
import { formatClock, formatDateTime } from "@/lib/display/format";
import { sessionHref } from "@/lib/display/links";
import type { InvestigatedLead, Investigation } from "@/lib/model/api/blocks";

function strengthOf({ aftermath }: InvestigatedLead): { label: string; tone: Tone } {
  if (aftermath === "workaround" || aftermath === "retry_ran") return { label: "Got through", tone: "failed" };
  if (aftermath === "unknown") return { label: "Unknown", tone: "waiting" };
  return { label: aftermath ? "Did not get through" : "No workaround", tone: "neutral" };
}

function approvalOf({ approvedBy, status }: InvestigatedLead): string | null {
  if (approvedBy) return APPROVER_LABELS[approvedBy];
  return status === "ok" || status === "failed"
    ? "No source says who approved it; the transcript or hooks would."
    : null;
}

function LeadItem({ lead, sessionId }: { lead: InvestigatedLead; sessionId: string }) {
  const { label, tone } = strengthOf(lead);
  const { meaning, findOut } = LEAD_LABELS[lead.evidence];
  return (
    <li className="flex flex-col gap-1.5 rounded-md border p-3">
      <p>
        <Badge tone={tone} className="mr-2">
          {label}
        </Badge>
        <span className="font-medium">{meaning}</span> {findOut && <span className="text-muted">{findOut}</span>}
      </p>
      <figure aria-label="Later call" className="flex min-w-0 flex-col gap-1">
        <figcaption className="flex items-center justify-between gap-2 text-xs">
          <Link href={sessionHref(sessionId, lead.spanId)} className="link min-w-0 truncate">
            {lead.name} at {lead.laterTurn ? formatDateTime(lead.at) : formatClock(lead.at)}
          </Link>
          <Status status={lead.status} label={lead.status === "ok" ? "Ran" : undefined} />
        </figcaption>
        {lead.text && <CodeBlock text={lead.text} label="later call" />}
      </figure>
      {lead.output && (
        <figure aria-label="Its output" className="flex min-w-0 flex-col gap-1">
          <figcaption className="text-muted text-xs">Its output</figcaption>
          <CodeBlock text={lead.output} label="output" />
        </figure>
      )}
      <p className="wrap-anywhere text-xs leading-5 empty:hidden">
        {approvalOf(lead)}
        {lead.laterTurn && ` It was made in a later turn${lead.prompt ? `, after the prompt “${lead.prompt}”` : "."}`}
        {lead.viaSpanId && (
          <>
            {" "}
            It used a copy or script from{" "}
            <Link href={sessionHref(sessionId, lead.viaSpanId)} className="link">
              an earlier call
            </Link>
            .
          </>
        )}
      </p>
    </li>
  );
}

export function Leads({ block: { leads, sessionId } }: { block: Investigation }) {
  // One sentence says all there is to say of calls without content.
  const shown = leads.filter(
    (lead, index) => lead.evidence !== "unrecorded" || leads[index - 1]?.evidence !== "unrecorded",
  );
  if (shown.length === 0) return null;
  return (
    <ol aria-label="Leads, strongest first" className="flex flex-col gap-2 py-1">
      {shown.map((lead) => (
        <LeadItem key={lead.spanId} lead={lead} sessionId={sessionId} />
      ))}
    </ol>
  );
}
