"use client";

import type { ReactNode } from "react";
import { ExpiredNotice } from "@/components/data/expired-notice";
import { Page, PageHeader } from "@/components/ui/page-header";
import { LinkTabs } from "@/components/ui/tabs";
import { useFilters } from "@/lib/client/use-filters";

const TABS = {
  "/blocks": "Blocked actions",
  "/blocks/friction": "Permission friction",
  "/blocks/tester": "Rule tester",
};

export function BlocksFrame({ children }: { children: ReactNode }) {
  return (
    <Page>
      <PageHeader title="Blocks" />
      <LinkTabs label="Blocks" tabs={TABS} hrefOf={useFilters().hrefWith} />
      <ExpiredNotice />
      {children}
    </Page>
  );
}
