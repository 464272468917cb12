"use client";

import { Lock } from "lucide-react";
import { usePathname } from "next/navigation";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Page, PageHeader } from "@/components/ui/page-header";
import { LinkTabs } from "@/components/ui/tabs";
import { useMe } from "@/lib/client/accounts/use-me";

const SECTIONS = {
  "/settings": "Connect",
  "/settings/account": "Account",
  "/settings/tokens": "Tokens",
  "/settings/people": "People",
  "/settings/capture": "Capture",
  "/settings/data": "Data",
  "/settings/prices": "Prices",
  "/settings/guard": "Guard",
  "/settings/budgets": "Budgets and alerts",
  "/settings/audit": "Audit log",
};

/** Left out of the list for members and reviewers. Their API routes still need their own rule. */
const OWNERS_ONLY = ["/settings/people", "/settings/budgets", "/settings/audit"];

export function SettingsFrame({ children }: { children: ReactNode }) {
  const pathname = usePathname();
  const { me, isOwner } = useMe();
  const tabs = Object.fromEntries(Object.entries(SECTIONS).filter(([path]) => isOwner || !OWNERS_ONLY.includes(path)));
  const closed = me && !isOwner && OWNERS_ONLY.includes(pathname);
  return (
    <Page>
      <PageHeader title="Settings" />
      <LinkTabs label="Settings" tabs={tabs} />
      <div className="flex max-w-5xl flex-col gap-3">
        {closed ? (
          <Card>
            <EmptyState icon={Lock} title="Only an owner can open this section" />
          </Card>
        ) : (
          children
        )}
      </div>
    </Page>
  );
}
