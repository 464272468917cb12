import { ExpiredNotice } from "@/components/data/expired-notice";
import { FilterBar } from "@/components/filters/filter-bar";
import { FailedOpen } from "@/components/hooks/failed-open";
import { HookHealth } from "@/components/hooks/hook-health";
import { Page, PageHeader } from "@/components/ui/page-header";

export const metadata = { title: "Hooks" };

export default function HooksPage() {
  return (
    <Page>
      <PageHeader title="Hooks" />
      <FilterBar />
      <ExpiredNotice />
      <FailedOpen />
      <HookHealth />
    </Page>
  );
}
