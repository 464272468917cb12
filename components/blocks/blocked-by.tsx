import { FlaskConical } from "lucide-react";
import { Badge } from "@/components/ui/badge";
import { ButtonLink } from "@/components/ui/button";
import { Code } from "@/components/ui/code-block";
import { hookExplanation, howToName } from "@/lib/client/blocks/hook-explanation";
import { BLOCKERS, blockerOf, LAYER_LABELS, RULE_SOURCES } from "@/lib/client/blocks/labels";
import { withParams } from "@/lib/client/http";
import type { Block } from "@/lib/model/api/blocks";
import type { Candidate } from "@/lib/model/block";
import { MOD_EVENTS } from "@/lib/model/hook-event-names";
import { BlockerCell } from "./block-cells";

function ruleExplanation({ layer, candidates, rule, contentExpired }: Block): string {
  const source = layer && `Claude Code says that the rule came from ${RULE_SOURCES.get(layer) ?? layer}.`;
  const count = candidates?.length ?? 0;
  if (count > 1) return `${count} rules fit, and each alone denies it:`;
  if (count === 1) return "The rule was found by matching against the session's settings:";
  if (contentExpired) return `${source ?? ""} The name of the rule has expired.`.trim();
  const why = candidates
    ? "No rule in the session's settings files fits. It may come from a flag, a skill, an SDK host or a device policy."
    : `The session's settings were not recorded${rule ? "" : ", so the rule cannot be named"}.`;
  return [source, why].filter(Boolean).join(" ");
}

/** What can be said beyond the list of candidates, or in place of it. */
function explanation(block: Block): string | null {
  if (block.by === "rule") return ruleExplanation(block);
  if (block.by === "hook") return hookExplanation(block);
  if (!block.candidates?.length) return null;
  return block.by === "unknown" ? "These deny rules fit the call:" : "An ask rule made it need approval:";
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
              ? "No source states the decider. Hookscope worked it out."
              : "Claude Code states the decider."
          }
        >
          {block.inferred ? "Inferred" : "Recorded"}
        </Badge>
      </div>
      {named && (
        <p>
          <Code>{named}</Code>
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
