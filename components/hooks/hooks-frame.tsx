"use client";

import type { ReactNode } from "react";
import { ExpiredNotice } from "@/components/data/expired-notice";
import { Page, PageHeader } from "@/components/ui/page-header";
import { LinkTabs } from "@/components/ui/tabs";
import { useFilters } from "@/lib/client/use-filters";
import { COVERAGE_PATH } from "@/lib/display/coverage";

const TABS = { "/hooks": "Health", [COVERAGE_PATH]: "Who is covered", "/hooks/changes": "Settings changes" };

export function HooksFrame({ children }: { children: ReactNode }) {
  return (
    <Page>
      <PageHeader title="Hooks" />
      <LinkTabs label="Hooks" tabs={TABS} hrefOf={useFilters().hrefWith} />
      <ExpiredNotice />
      {children}
    </Page>
  );
}
