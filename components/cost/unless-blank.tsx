"use client";

import { CircleDollarSign } from "lucide-react";
import type { ReactNode } from "react";
import { NoMatches } from "@/components/filters/no-matches";
import { ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { useActivity } from "@/lib/client/use-activity";
import type { CostSummary as Summary } from "@/lib/model/api/cost";

const isBlank = ({ spend, switches, resumes }: Summary) =>
  spend.costUsd === 0 && spend.requests + switches.applied + switches.blocked.count + resumes.applied === 0;

function Blank() {
  if (useActivity().lastAt !== null) return <NoMatches things="costs" />;
  return (
    <EmptyState
      icon={CircleDollarSign}
      title="No costs yet"
      action={<ButtonLink href="/">Connect Claude Code</ButtonLink>}
    >
      Spend, cache writes and model switches appear here as sessions run.{" "}
      <code className="font-mono text-xs">hookscope import</code> brings in past ones.
    </EmptyState>
  );
}

/** A tab's cards, or one empty state in place of them all. */
export function UnlessBlank({ summary, children }: { summary: Summary | undefined; children: ReactNode }) {
  if (summary && isBlank(summary)) {
    return (
      <Card>
        <Blank />
      </Card>
    );
  }
  return <div className="@container flex flex-col gap-3">{children}</div>;
}
