import Link from "next/link";
import { AftermathCell } from "@/components/blocks/block-cells";
import { Fact, Facts } from "@/components/ui/facts";
import { ModelChip } from "@/components/ui/model-chip";
import { Money } from "@/components/ui/money";
import { RULE_SOURCES } from "@/lib/client/blocks/labels";
import { formatDuration, formatExact, sentenceCase } from "@/lib/client/format";
import { blockHref } from "@/lib/client/links";
import { timeSpent } from "@/lib/client/timeline/time-spent";
import type { SpanNode } from "@/lib/client/timeline/tree";
import type { Timeline } from "@/lib/client/timeline/use-timeline";
import type { SpanDetail } from "@/lib/model/api/timeline";
import type { Span } from "@/lib/model/span";

interface Props {
  node: SpanNode;
  timeline: Timeline;
  /** Absent while it loads. */
  detail: SpanDetail | undefined;
}

function BlockFacts({ node: { span }, timeline, detail }: Props) {
  const { rule, hook, layer, aftermath } = detail?.block ?? {};
  return (
    span.blockId && (
      <>
        {rule && (
          <Fact label="Rule">
            <code className="font-mono text-xs">{rule}</code>
          </Fact>
        )}
        {layer && <Fact label="Rule from">{sentenceCase(RULE_SOURCES.get(layer) ?? layer)}</Fact>}
        {hook && (
          <Fact label="Hook">
            <code className="font-mono text-xs">{hook}</code>
          </Fact>
        )}
        {aftermath && (
          <Fact label="Then">
            <AftermathCell aftermath={aftermath} />
          </Fact>
        )}
        <Fact label="Block">
          <Link prefetch={false} className="link" href={blockHref(timeline.sessionId, span.blockId)}>
            See the evidence and what followed
          </Link>
        </Fact>
      </>
    )
  );
}

function TimeFacts({ node }: { node: SpanNode }) {
  const { model, tools, waiting } = timeSpent([node]);
  const parts = Object.entries({
    "Time in the model": model,
    "Time in tools": tools,
    "Waited for permission": waiting,
  });
  return parts.map(
    ([label, ms]) =>
      ms > 0 && (
        <Fact key={label} label={label}>
          {formatDuration(ms)}
        </Fact>
      ),
  );
}

function RunTime({ span: { runMs, upperBound, background } }: { span: Span }) {
  const doubt = background ? "no source says just when it began or ended" : "this includes any wait for permission";
  return (
    <Fact label={background ? "Ran in the background" : "Ran for"}>
      {upperBound ? `At most ${formatDuration(runMs)}: ${doubt}` : formatDuration(runMs)}
    </Fact>
  );
}

export function SpanFacts(props: Props) {
  const { node, timeline, detail } = props;
  const { span } = node;
  const settlement = detail?.settlement;
  return (
    <div className="has-[dl:empty]:hidden">
      <Facts>
        {span.fromModel && (
          <Fact label="From">
            <ModelChip model={span.fromModel} />
          </Fact>
        )}
        {span.model && (
          <Fact label={span.kind === "switch" ? "To" : "Model"}>
            <ModelChip model={span.model} />
          </Fact>
        )}
        {span.kind === "switch" && <Fact label="Source">{span.name}</Fact>}
        {node.toolCalls > 0 && <Fact label="Tool calls">{formatExact(node.toolCalls)}</Fact>}
        {(span.kind === "prompt" || span.kind === "subagent") && <TimeFacts node={node} />}
        {span.runMs !== undefined && <RunTime span={span} />}
        {span.waitMs !== undefined && <Fact label="Waited for permission">{formatDuration(span.waitMs)}</Fact>}
        {node.inferred && (
          <Fact label="Took">About {formatDuration(node.inferred[1] - node.inferred[0])}, from the rows around it</Fact>
        )}
        {span.contextTokens !== undefined && <Fact label="Context">{formatExact(span.contextTokens)} tokens</Fact>}
        {span.cacheCause && <Fact label="Cause of cache write">{sentenceCase(span.cacheCause)}</Fact>}
        {span.estimatedUsd !== undefined && (
          <Fact label="Estimated cache write">
            <Money usd={span.estimatedUsd} exact />
          </Fact>
        )}
        {settlement && (
          <Fact label="Actual cache write">
            <Money usd={settlement.actualUsd} exact /> for{" "}
            <button
              type="button"
              className="link"
              onClick={() => timeline.goTo(timeline.tree.byId.get(settlement.spanId))}
            >
              {formatExact(settlement.writtenTokens)} tokens
            </button>
          </Fact>
        )}
        <BlockFacts {...props} />
      </Facts>
    </div>
  );
}
