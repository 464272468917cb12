"use client";

import { Printer } from "lucide-react";
import type { ReactNode } from "react";
import { ButtonLink } from "@/components/ui/button";
import { Page, PageHeader } from "@/components/ui/page-header";
import { LinkTabs } from "@/components/ui/tabs";
import { useFilters } from "@/lib/client/use-filters";
import { API_PRICES_NOTE } from "@/lib/model/cost";

const TABS = {
  "/cost": "Summary",
  "/cost/breakdown": "Breakdown",
  "/cost/savings": "Savings",
  "/cost/cache": "Cache",
  "/cost/switches": "Switches and resumes",
  "/cost/ledger": "Cache ledger",
  "/cost/requests": "Requests",
  "/cost/limits": "Plan limits",
  "/cost/budgets": "Budgets and alerts",
};

export function CostFrame({ children }: { children: ReactNode }) {
  const { hrefWith } = useFilters();
  const review = (
    <ButtonLink href={hrefWith("/cost/review")} icon={Printer}>
      Printable review
    </ButtonLink>
  );
  return (
    <Page>
      <PageHeader title="Cost" description={API_PRICES_NOTE} actions={review} />
      <LinkTabs label="Cost" tabs={TABS} hrefOf={hrefWith} />
      {children}
    </Page>
  );
}
