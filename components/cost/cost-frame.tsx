"use client";

import { Printer } from "lucide-react";
import type { ReactNode } from "react";
import { Repricing } from "@/components/prices/repricing-notice";
import { ButtonLink } from "@/components/ui/button";
import { Page, PageHeader } from "@/components/ui/page-header";
import { LinkTabs } from "@/components/ui/tabs";
import { useCostSummary } from "@/lib/client/cost/use-cost";
import { useFilters } from "@/lib/client/use-filters";
import { describeBasis } from "@/lib/display/cost/answer";

const TABS = {
  "/cost": "Summary",
  "/cost/breakdown": "Breakdown",
  "/cost/savings": "Savings",
  "/cost/context": "Context",
  "/cost/cache": "Cache",
  "/cost/switches": "Switches and resumes",
  "/cost/ledger": "Cache ledger",
  "/cost/requests": "Requests",
  "/cost/limits": "Plan limits",
  "/cost/budgets": "Budgets and alerts",
};

function Rates() {
  const { data } = useCostSummary();
  return <p className="min-h-5">{data && describeBasis(data)}</p>;
}

/** The summary has the rates in its own answer, and so saves the request. */
export function CostFrame({ isSummary, children }: { isSummary?: boolean; children: ReactNode }) {
  const { hrefWith } = useFilters();
  const review = (
    <ButtonLink href={hrefWith("/cost/review")} icon={Printer}>
      Printable review
    </ButtonLink>
  );
  return (
    <Page>
      <PageHeader
        title="Cost"
        description={isSummary ? "What was spent, by whom, and what would save most." : <Rates />}
        actions={review}
      />
      <LinkTabs label="Cost" tabs={TABS} hrefOf={hrefWith} />
      {!isSummary && <Repricing />}
      {children}
    </Page>
  );
}
