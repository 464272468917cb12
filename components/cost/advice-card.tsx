"use client";

import clsx from "clsx";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Money } from "@/components/ui/money";
import { QueryState } from "@/components/ui/query-state";
import { useCursorList } from "@/lib/client/use-api";
import { useFilters } from "@/lib/client/use-filters";
import { roundTogether } from "@/lib/display/cost/cents";
import { formatExact, formatPercent, formatUsd } from "@/lib/display/format";
import type { Advice } from "@/lib/model/api/cost";
import type { QueryParams } from "@/lib/model/api/url";
import type { RowList } from "./rows-link";
import { RowsLink } from "./rows-link";

const ROWS: Record<Advice["id"], { list: RowList | "context"; params: QueryParams }> = {
  "ttl-1h": { list: "requests", params: { only: "ttl-1h" } },
  "ttl-5m": { list: "requests", params: { only: "ttl-5m" } },
  "cold-resumes": { list: "switches", params: { kind: "resume", only: "cold" } },
  "round-trips": { list: "switches", params: { only: "round-trips" } },
  "long-instructions": { list: "context", params: {} },
  rereads: { list: "context", params: {} },
  "mcp-results": { list: "context", params: {} },
};

type Plan = Pick<Advice, "planUseUsd">;

/** For a subscriber, a share of what they used. */
function Amount({ usd, planUseUsd }: { usd: number } & Plan) {
  return planUseUsd ? `${usd < 0 ? "−" : ""}${formatPercent(Math.abs(usd) / planUseUsd)}` : <Money usd={usd} />;
}

function Step({ label, tokens, usd, shownUsd, planUseUsd }: Advice["steps"][number] & Plan & { shownUsd: number }) {
  return (
    <li className="flex items-start justify-between gap-3">
      <span>
        {label}
        <span className="block text-muted tabular-nums">
          {formatExact(tokens)} tokens
          {tokens > 0 && !planUseUsd && ` × ${formatUsd((Math.abs(usd) / tokens) * 1e6)} a million`}
        </span>
      </span>
      <span className="whitespace-nowrap">
        {usd > 0 && "+"}
        <Amount usd={planUseUsd ? usd : shownUsd} planUseUsd={planUseUsd} />
      </span>
    </li>
  );
}

function AdviceItem({ id, title, savingUsd, planUseUsd, steps, action, assumption }: Advice) {
  const saves = savingUsd > 0;
  const rounded = roundTogether(steps.map(({ usd }) => usd));
  return (
    <article
      aria-label={title}
      className="flex min-w-0 flex-1 basis-64 break-inside-avoid flex-col gap-2 rounded-md border p-3"
    >
      <div>
        <h3 className="font-medium">{title}</h3>
        <p className="text-muted">
          would have {saves ? "saved" : "cost"}{" "}
          <RowsLink
            {...ROWS[id]}
            className={clsx("font-semibold text-lg hover:underline", saves ? "text-ok" : "text-text")}
          >
            <Amount usd={Math.abs(savingUsd)} planUseUsd={planUseUsd} />
          </RowsLink>
          {!saves && " more"}
          {planUseUsd && (saves ? " of what you used of your limit" : " of your limit than you used")}
        </p>
      </div>
      <ul aria-label="Arithmetic" className="flex flex-col gap-1.5 border-y py-2 text-xs">
        {steps.map((step, index) => (
          <Step key={step.label} {...step} shownUsd={rounded[index] ?? step.usd} planUseUsd={planUseUsd} />
        ))}
      </ul>
      <p>{action}</p>
      <p className="mt-auto text-muted text-xs">{assumption}</p>
    </article>
  );
}

export function AdviceCard() {
  const query = useCursorList("/api/v1/cost/advice", useFilters().params);
  const basis = query.data?.[0]?.planUseUsd
    ? "as estimated shares of your plan use, weighted by price"
    : "with rates averaged over models";
  return (
    <Card
      title="What to change"
      description={`Worked out on this period's own requests, ${basis}. The savings overlap, so they do not add up.`}
    >
      <QueryState
        query={query}
        empty={<EmptyState title="No saving found in this period" />}
        className="flex flex-wrap gap-3"
      >
        {(items) => items.map((advice) => <AdviceItem key={advice.id} {...advice} />)}
      </QueryState>
    </Card>
  );
}
