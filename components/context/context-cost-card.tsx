"use client";

import { useState } from "react";
import { CostList } from "@/components/cost/cost-list";
import type { BarItem } from "@/components/ui/bar-list";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { QueryState } from "@/components/ui/query-state";
import { useContextCosts } from "@/lib/client/cost/use-context-costs";
import { useFilters } from "@/lib/client/use-filters";
import { useProjectName } from "@/lib/client/use-names";
import { sumOf } from "@/lib/common/lists";
import { contextColor } from "@/lib/display/cost/context";
import { formatCount, plural } from "@/lib/display/format";
import { toolTitle } from "@/lib/display/timeline/labels";
import type { ContextCosts } from "@/lib/model/api/context";
import type { ContextGroup, ContextKind } from "@/lib/model/context";
import { CONTEXT_KIND_LABELS } from "@/lib/model/context-names";
import { NO_VALUE } from "@/lib/model/facet";
import type { ToolGroup } from "@/lib/model/tool-group";

interface Look {
  title: string;
  description: string;
  label?(key: string): string;
  /** The group of the Tools page that lists its calls. */
  calls?: ToolGroup;
}

const LOOKS: Record<ContextGroup, Look> = {
  kind: {
    title: "By kind of content",
    description: "Each request pays for its whole context. Sizes are estimates that add up to the measured tokens.",
    label: (key) => CONTEXT_KIND_LABELS[key as ContextKind],
  },
  tool: { title: "By tool", description: "What carrying its results cost", label: toolTitle, calls: "tool" },
  mcpServer: { title: "By MCP server", description: "Its results, definitions and instructions", calls: "server" },
  skill: {
    title: "By skill",
    description: "What carrying its text cost",
    label: (key) => (key === NO_VALUE ? "Unnamed" : key),
    calls: "skill",
  },
  instructions: {
    title: "By instruction file",
    description: "What carrying CLAUDE.md, rules and memory files cost",
  },
  hook: { title: "By hook", description: "What carrying the context that it added cost" },
};

const ROWS_AT_FIRST = 8;

const addUp = (items: BarItem[]) =>
  items.some(({ value }) => value !== null) ? sumOf(items, ({ value }) => value) : null;

function Costs({ group, costs }: { group: ContextGroup; costs: ContextCosts }) {
  const { hrefWith } = useFilters();
  const projectName = useProjectName();
  const rows = costs[group];
  const [isWhole, setWhole] = useState(group === "kind");
  const { title, label, calls } = LOOKS[group];
  const named = rows.flatMap(({ key, project, items, tokens, usd }): BarItem[] => {
    if (key === null) return [];
    return [
      {
        key: JSON.stringify([key, project]),
        label: project ? `${projectName(project)} · ${key}` : (label?.(key) ?? key),
        value: usd,
        detail:
          !!items &&
          !!tokens &&
          group !== "kind" &&
          `${formatCount(items)} × ${plural(Math.round(tokens / items), "token")}`,
        color: group === "kind" ? contextColor(key as ContextKind) : undefined,
        href: calls && hrefWith("/tools", { groupBy: calls, key }),
      },
    ];
  });
  if (named.length === 0) return <p className="text-muted">None in this period.</p>;
  const hidden = isWhole ? [] : named.slice(ROWS_AT_FIRST);
  const others = { key: "others", label: plural(hidden.length, "other"), value: addUp(hidden), isRest: true };
  const listed = hidden.length > 0 ? [...named.slice(0, ROWS_AT_FIRST), others] : named;
  const restLabel = group === "kind" ? "Output and side requests" : "All other spend";
  const rest = { key: "rest", label: restLabel, value: rows.at(-1)?.usd ?? null, isRest: true };
  return (
    <>
      <CostList label={title} items={[...listed, rest]} incomplete={costs.unpricedTokens > 0} />
      {hidden.length > 0 && (
        <Button size="sm" variant="ghost" onClick={() => setWhole(true)}>
          Show all {formatCount(named.length)}
        </Button>
      )}
    </>
  );
}

/** What carrying the context cost in the period, in one grouping. */
export function ContextCostCard({ group }: { group: ContextGroup }) {
  const { title, description } = LOOKS[group];
  return (
    <Card title={title} description={description}>
      <QueryState query={useContextCosts()}>{(costs) => <Costs group={group} costs={costs} />}</QueryState>
    </Card>
  );
}
