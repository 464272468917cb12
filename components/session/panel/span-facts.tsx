import { AftermathCell } from "@/components/blocks/block-cells";
import { Facts } from "@/components/ui/facts";
import { Link } from "@/components/ui/link";
import { ModelChip } from "@/components/ui/model-chip";
import { Money } from "@/components/ui/money";
import { timeSpent } from "@/lib/client/timeline/time-spent";
import type { SpanNode } from "@/lib/client/timeline/tree";
import type { Timeline } from "@/lib/client/timeline/use-timeline";
import { RULE_SOURCES } from "@/lib/display/blocks/labels";
import { formatDuration, formatExact, sentenceCase } from "@/lib/display/format";
import { blockHref } from "@/lib/display/links";
import type { SpanDetail } from "@/lib/model/api/timeline";
import type { Span } from "@/lib/model/span";

interface Props {
  node: SpanNode;
  timeline: Timeline;
  /** Absent while it loads. */
  detail: SpanDetail | undefined;
}

const code = (text?: string | null) => text && <code className="font-mono text-xs">{text}</code>;

function blockFacts(href: string, block: SpanDetail["block"] | undefined) {
  const { rule, hook, layer, aftermath } = block ?? {};
  return {
    Rule: code(rule),
    "Rule from": layer && sentenceCase(RULE_SOURCES.get(layer) ?? layer),
    Hook: code(hook),
    Then: aftermath && <AftermathCell aftermath={aftermath} />,
    Block: (
      <Link className="link" href={href}>
        See the evidence and what followed
      </Link>
    ),
  };
}

function timeFacts(node: SpanNode) {
  const { model, tools, waiting } = timeSpent([node]);
  return {
    "Time in the model": model > 0 && formatDuration(model),
    "Time in tools": tools > 0 && formatDuration(tools),
    "Waited for permission": waiting > 0 && formatDuration(waiting),
  };
}

function runTime({ runMs, upperBound, background }: Span): string {
  const doubt = background ? "no source says just when it began or ended" : "this includes any wait for permission";
  return upperBound ? `At most ${formatDuration(runMs)}: ${doubt}` : formatDuration(runMs);
}

export function SpanFacts({ node, timeline, detail }: Props) {
  const { span, inferred } = node;
  const settlement = detail?.settlement;
  const facts = {
    From: span.fromModel && <ModelChip model={span.fromModel} />,
    [span.kind === "switch" ? "To" : "Model"]: span.model && <ModelChip model={span.model} />,
    Source: span.kind === "switch" && span.name,
    "Tool calls": node.toolCalls > 0 && formatExact(node.toolCalls),
    ...((span.kind === "prompt" || span.kind === "subagent") && timeFacts(node)),
    [span.background ? "Ran in the background" : "Ran for"]: span.runMs !== undefined && runTime(span),
    ...(span.waitMs !== undefined && { "Waited for permission": formatDuration(span.waitMs) }),
    Took: inferred && `About ${formatDuration(inferred[1] - inferred[0])}, from the rows around it`,
    Context: span.contextTokens !== undefined && `${formatExact(span.contextTokens)} tokens`,
    "Cause of cache write": span.cacheCause && sentenceCase(span.cacheCause),
    "Estimated cache write": span.estimatedUsd !== undefined && <Money usd={span.estimatedUsd} exact />,
    "Actual cache write": settlement && (
      <>
        <Money usd={settlement.actualUsd} exact /> for{" "}
        <button type="button" className="link" onClick={() => timeline.goTo(timeline.tree.byId.get(settlement.spanId))}>
          {formatExact(settlement.writtenTokens)} tokens
        </button>
      </>
    ),
    ...(span.blockId && blockFacts(blockHref(timeline.sessionId, span.blockId), detail?.block)),
  };
  return (
    <div className="has-[dl:empty]:hidden">
      <Facts of={facts} />
    </div>
  );
}
