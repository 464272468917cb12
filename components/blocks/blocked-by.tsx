import { FlaskConical } from "lucide-react";
import { EveryoneLink } from "@/components/coverage/everyone-link";
import { Badge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Code } from "@/components/ui/code-block";
import { explanation, howToName } from "@/lib/display/blocks/explanation";
import { BLOCKERS, blockerOf, LAYER_LABELS } from "@/lib/display/blocks/labels";
import type { Block } from "@/lib/model/api/blocks";
import { withParams } from "@/lib/model/api/url";
import type { Candidate } from "@/lib/model/block";
import { MOD_EVENTS } from "@/lib/model/hook-event-names";
import { BlockerCell } from "./block-cells";

/** What the coverage page calls the rule or hook behind a block. */
function itemOf(type: Candidate["type"], text: string, event: string | null, matcher?: string) {
  if (type !== "hook") return { kind: type, text };
  return MOD_EVENTS.includes(event ?? "")
    ? { kind: "mod" as const, text }
    : { kind: type, text, event: event ?? undefined, matcher };
}

function CandidateRow({ candidate, event }: { candidate: Candidate; event: string | null }) {
  const { type, text, layer, path, matcher } = candidate;
  return (
    <li className="flex items-start gap-2 rounded-md border bg-page px-3 py-2">
      <div className="min-w-0 flex-1">
        <div className="wrap-anywhere font-medium font-mono text-xs leading-5">{text}</div>
        {type === "hook" && (
          <div className="text-muted text-xs leading-5">
            {MOD_EVENTS.includes(event ?? "") ? (
              "Mod"
            ) : (
              <>
                {event}, matcher <Code>{matcher || "*"}</Code>
              </>
            )}{" "}
            {candidate.if && (
              <>
                if <Code>{candidate.if}</Code>
              </>
            )}
          </div>
        )}
        <div className="wrap-anywhere text-muted text-xs leading-5">
          {LAYER_LABELS[layer]} · <span className="font-mono">{path}</span>
        </div>
        <div className="mt-1">
          <EveryoneLink {...itemOf(type, text, event, matcher)} />
        </div>
      </div>
      {type !== "hook" && (
        <ButtonLink size="sm" icon={FlaskConical} href={withParams("/blocks/tester", { rule: text, behavior: type })}>
          Test
        </ButtonLink>
      )}
    </li>
  );
}

export function BlockedBy({ block }: { block: Block }) {
  const candidates = block.candidates ?? [];
  const named = candidates.length === 0 && (block.rule ?? block.hook);
  const note = explanation(block);
  const nextStep = howToName(block);
  return (
    <>
      <div className="flex flex-wrap items-center gap-x-2 gap-y-1">
        <span className="font-medium">
          <BlockerCell block={block} />
        </span>
        <span className="text-muted">{BLOCKERS[blockerOf(block)].meaning}</span>
        <Badge
          tone={block.inferred ? "waiting" : "neutral"}
          title={
            block.inferred
              ? "Claude Code does not say who blocked it. Hookscope worked it out."
              : "Claude Code itself says who blocked it."
          }
        >
          {block.inferred ? "Inferred" : "Recorded"}
        </Badge>
      </div>
      {named && (
        <p className="flex flex-wrap items-center gap-2">
          <Code>{named}</Code>
          <EveryoneLink {...itemOf(block.rule ? "deny" : "hook", named, block.event)} />
        </p>
      )}
      {note && <p className="text-muted">{note}</p>}
      {candidates.length > 0 && (
        <ul className="flex flex-col gap-1.5">
          {candidates.map((candidate) => (
            <CandidateRow key={JSON.stringify(candidate)} candidate={candidate} event={block.event} />
          ))}
        </ul>
      )}
      {nextStep && <p className="text-muted">{nextStep}</p>}
    </>
  );
}
