"use client";

import type { ReactNode } from "react";
import { Page, PageHeader } from "@/components/ui/page-header";
import { LinkTabs } from "@/components/ui/tabs";
import { useEventFilters } from "@/lib/client/events/use-event-params";
import { useFilters } from "@/lib/client/use-filters";

const TABS = { "/events": "Live events", "/events/fields": "Fields" };

export function EventsFrame({ actions, children }: { actions?: ReactNode; children: ReactNode }) {
  const { hrefWith } = useFilters();
  const [filters] = useEventFilters();
  return (
    <Page>
      <PageHeader title="Events" actions={actions} />
      <LinkTabs label="Events" tabs={TABS} hrefOf={(path) => hrefWith(path, filters)} />
      {children}
    </Page>
  );
}
