import { CaveatNotice } from "@/components/cost/caveat-notice";
import { spendColor } from "@/components/cost/spend-series";
import type { BarItem } from "@/components/ui/bar-list";
import { modelColor } from "@/components/ui/model-chip";
import { Money } from "@/components/ui/money";
import { QueryState } from "@/components/ui/query-state";
import { SidePanel } from "@/components/ui/side-panel";
import { SkeletonRows } from "@/components/ui/skeleton";
import type { Timeline } from "@/lib/client/timeline/use-timeline";
import { useApi } from "@/lib/client/use-api";
import { COSTLIEST_ITEMS, contextColor, itemLabel, sizeLabel } from "@/lib/display/cost/context";
import { causeLabel } from "@/lib/display/cost/labels";
import { costReasons } from "@/lib/display/cost/reasons";
import { formatModel, formatUsd } from "@/lib/display/format";
import { spendByKind } from "@/lib/display/rankings";
import type { ContextItem } from "@/lib/model/api/context";
import type { CostRow, SeriesRow } from "@/lib/model/api/cost";
import { withParams } from "@/lib/model/api/url";
import { NO_WRITE } from "@/lib/model/cost";
import type { SpanKind } from "@/lib/model/span";
import { Ranking, topRows } from "./ranking";

const useCostliestItems = (id: string) => useApi("/api/v1/sessions/{id}/context", { id, ...COSTLIEST_ITEMS });

function CostReasons({ session }: { session: string }) {
  const byCause = useApi("/api/v1/cost", { session, groupBy: "cause" });
  const advice = useApi("/api/v1/cost/advice", { session });
  const context = useCostliestItems(session);
  // The context may give the first sentence, so the others wait for it.
  if (context.isPending)
    return (
      <div aria-busy>
        <SkeletonRows rows={2} />
      </div>
    );
  return (
    <QueryState query={advice} className="flex flex-col gap-1.5 empty:hidden">
      {({ items }) =>
        costReasons(byCause.data?.items ?? [], items, context.data?.items).map((sentence) => (
          <p key={sentence}>{sentence}</p>
        ))
      }
    </QueryState>
  );
}

const CostRanking = (props: { title: string; items: BarItem[] }) => (
  <Ranking {...props} formatValue={(usd) => <Money usd={usd} />} />
);

function InContext({ timeline: { sessionId, tree, goTo, setParams } }: { timeline: Timeline }) {
  const itemOf = (item: ContextItem, place: number): BarItem => ({
    key: `${place}`,
    label: itemLabel(item),
    value: item.usd,
    color: contextColor(item.kind),
    detail: sizeLabel(item),
    onSelect: () =>
      item.spanId ? goTo(tree.byId.get(item.spanId), true) : setParams({ view: "context", breakdown: null }),
  });
  return (
    <QueryState query={useCostliestItems(sessionId)} className="empty:hidden">
      {({ items }) => <CostRanking title="Costliest to carry in the context" items={items.map(itemOf)} />}
    </QueryState>
  );
}

function ByKind({ session }: { session: string }) {
  const query = useApi("/api/v1/cost/series", { session, stack: "kind" });
  const itemsOf = (rows: SeriesRow[]) => spendByKind(rows).map((kind) => ({ ...kind, color: spendColor(kind.key) }));
  return (
    <QueryState query={query}>
      {({ items }) => <CostRanking title="By kind of token" items={itemsOf(items)} />}
    </QueryState>
  );
}

function ByGroup({ session, groupBy }: { session: string; groupBy: "cause" | "model" }) {
  const query = useApi("/api/v1/cost", { session, groupBy });
  const isCause = groupBy === "cause";
  const itemOf = ({ key, costUsd, cacheWriteUsd, avoidableUsd }: CostRow): BarItem => ({
    key: key ?? "",
    label: isCause ? causeLabel(key ?? "") : formatModel(key ?? ""),
    value: isCause ? cacheWriteUsd : costUsd,
    color: isCause ? spendColor(key) : modelColor(key),
    detail: isCause && !!avoidableUsd && `${formatUsd(avoidableUsd)} avoidable`,
    href: withParams(isCause ? "/cost/ledger" : "/cost/requests", { session, [groupBy]: key, range: "all" }),
  });
  return (
    <QueryState query={query}>
      {({ items }) => (
        <CostRanking
          title={isCause ? "Cache writes by cause" : "By model"}
          items={items.filter(({ key }) => key !== NO_WRITE).map(itemOf)}
        />
      )}
    </QueryState>
  );
}

const costliest = (timeline: Timeline, kind: SpanKind) =>
  topRows(timeline, (span) => span.kind === kind && span.costUsd);

/** Why a session cost what it did. Each line leads to its rows. */
export default function CostBreakdown({ timeline }: { timeline: Timeline }) {
  const { sessionId, setParams } = timeline;
  const session = useApi("/api/v1/sessions/{id}", { id: sessionId });
  return (
    <SidePanel
      title="Where the money went"
      subtitle="At list prices or your own rates"
      onClose={() => setParams({ breakdown: null })}
    >
      <CaveatNotice caveats={session.data?.caveats ?? []} />
      <CostReasons session={sessionId} />
      <InContext timeline={timeline} />
      <ByKind session={sessionId} />
      <ByGroup session={sessionId} groupBy="cause" />
      <ByGroup session={sessionId} groupBy="model" />
      <CostRanking title="Costliest turns" items={costliest(timeline, "prompt")} />
      <CostRanking title="Costliest subagents" items={costliest(timeline, "subagent")} />
    </SidePanel>
  );
}
