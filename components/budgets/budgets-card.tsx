"use client";

import { Pencil, Plus, Trash2 } from "lucide-react";
import { useState } from "react";
import { Badge } from "@/components/ui/badge";
import { Button, IconButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { Money } from "@/components/ui/money";
import { Notice } from "@/components/ui/notice";
import { QueryState } from "@/components/ui/query-state";
import { Term } from "@/components/ui/tooltip";
import { useMe } from "@/lib/client/accounts/use-me";
import { useApi } from "@/lib/client/use-api";
import { useProjectName } from "@/lib/client/use-names";
import { lastDay, toDay } from "@/lib/common/calendar";
import type { BudgetItem, BudgetStatus } from "@/lib/model/api/budgets";
import { withParams } from "@/lib/model/api/url";
import { NO_VALUE } from "@/lib/model/facet";
import { BUDGETS_PATH, BudgetDialog, type BudgetEdit } from "./budget-dialog";

function statusOf({ spentUsd, forecastUsd, amountUsd, warning }: BudgetStatus) {
  if (warning) return { label: "Counts nothing", tone: "waiting", color: "var(--color-waiting)" } as const;
  if (spentUsd >= amountUsd) return { label: "Used up", tone: "failed", color: "var(--color-failed)" } as const;
  if (forecastUsd > amountUsd)
    return { label: "Heading over", tone: "waiting", color: "var(--color-waiting)" } as const;
  return { label: "On track", tone: "neutral", color: "var(--color-accent)" } as const;
}

/** The period's first and last day, by the budget's own clock. */
function costHref({ scope, target, from, to, withoutSubscriptions }: BudgetStatus, timeZone: string): string {
  const billing = withoutSubscriptions ? ["billed", NO_VALUE] : null;
  return withParams("/cost", {
    from: toDay(from, timeZone),
    to: lastDay(to, timeZone),
    tz: timeZone,
    [scope]: target,
    billing,
  });
}

interface RowProps {
  budget: BudgetItem;
  timeZone: string;
  onEdit?: (edit: BudgetEdit) => void;
}

function BudgetRow({ budget, timeZone, onEdit }: RowProps) {
  const { scope, period, amountUsd, spentUsd, forecastUsd, incomplete, previous } = budget;
  const projectName = useProjectName();
  const name = scope === "project" && !budget.warning ? projectName(budget.name) : budget.name;
  const { label, tone, color } = statusOf(budget);
  const bar = (usd: number) => ({ width: `${Math.min(100, (100 * usd) / amountUsd)}%`, background: color });
  return (
    <li className="flex flex-col gap-1.5 border-t px-4 py-3">
      <div className="flex flex-wrap items-center gap-x-2">
        <Link href={costHref(budget, timeZone)} className="truncate font-medium hover:underline">
          {name}
        </Link>
        <span className="text-muted">this {period}</span>
        <Badge tone={tone}>{label}</Badge>
        {onEdit && (
          <span className="ml-auto flex">
            <IconButton
              size="sm"
              icon={Pencil}
              label={`Change the ${period}ly budget of ${name}`}
              onClick={() => onEdit({ budget })}
            />
            <IconButton
              size="sm"
              icon={Trash2}
              label={`Remove the ${period}ly budget of ${name}`}
              onClick={() => onEdit({ budget, remove: true })}
            />
          </span>
        )}
      </div>
      <div aria-hidden className="relative h-2 overflow-hidden rounded-full bg-subtle">
        <span className="absolute inset-y-0 opacity-25" style={bar(forecastUsd)} />
        <span className="absolute inset-y-0" style={bar(spentUsd)} />
      </div>
      <div className="flex flex-wrap justify-between gap-x-4 text-muted text-xs">
        <span>
          <span className="font-medium text-text">
            <Money usd={spentUsd} incomplete={incomplete} />
          </span>{" "}
          of <Money usd={amountUsd} />
        </span>
        <Link href={costHref({ ...budget, ...previous }, timeZone)} className="ml-auto hover:underline">
          Last {period} <Money usd={previous.spentUsd} incomplete={previous.incomplete} />
        </Link>
        <span>
          <Term definition="What is spent, plus the time left at the pace of the last seven days.">Forecast</Term>{" "}
          <Money usd={forecastUsd} incomplete={incomplete} />
        </span>
      </div>
      {budget.subscriptionUsd > 0 && (
        <p className="text-muted text-xs">
          {budget.withoutSubscriptions ? "Leaves out" : "Includes"} <Money usd={budget.subscriptionUsd} /> of use on
          subscriptions.
        </p>
      )}
      {budget.warning && <Notice tone="waiting">{budget.warning}</Notice>}
    </li>
  );
}

export function BudgetsCard() {
  const query = useApi(BUDGETS_PATH, {});
  const { isOwner } = useMe();
  const [edit, setEdit] = useState<BudgetEdit | null>(null);
  const zone = query.data?.items.length ? ` Periods follow ${query.data.timeZone} time.` : "";
  const add = isOwner && (
    <Button size="sm" icon={Plus} onClick={() => setEdit({})}>
      Add budget
    </Button>
  );
  const empty = (
    <EmptyState title="No budgets yet">
      An owner can set one for everyone, a team, a project or a person, by week or month.
    </EmptyState>
  );
  return (
    <Card
      flush
      title="Budgets"
      description={`A budget alerts at 80% and at 100%. It stops nothing.${zone}`}
      actions={add}
    >
      <QueryState query={query} isEmpty={({ items }) => items.length === 0} empty={empty}>
        {({ items, timeZone }) => (
          <ul aria-label="Budgets">
            {items.map((budget) => (
              <BudgetRow
                key={`${budget.scope} ${budget.period} ${budget.target}`}
                budget={budget}
                timeZone={timeZone}
                onEdit={isOwner ? setEdit : undefined}
              />
            ))}
          </ul>
        )}
      </QueryState>
      {edit && query.data && <BudgetDialog {...edit} all={query.data} onClose={() => setEdit(null)} />}
    </Card>
  );
}
