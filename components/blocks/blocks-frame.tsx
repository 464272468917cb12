"use client";

import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { ExpiredNotice } from "@/components/data/expired-notice";
import { Page, PageHeader } from "@/components/ui/page-header";
import { LinkTabs } from "@/components/ui/tabs";
import { useFilters } from "@/lib/client/use-filters";

const TABS = [
  { path: "/blocks", label: "Blocked actions" },
  { path: "/blocks/friction", label: "Permission friction" },
  { path: "/blocks/tester", label: "Rule tester" },
];

export function BlocksFrame({ children }: { children: ReactNode }) {
  const pathname = usePathname();
  const { hrefWith } = useFilters();
  const tabs = TABS.map(({ path, label }) => ({ label, href: hrefWith(path), current: path === pathname }));
  return (
    <Page>
      <PageHeader title="Blocks" />
      <LinkTabs label="Blocks" tabs={tabs} />
      <ExpiredNotice />
      {children}
    </Page>
  );
}
