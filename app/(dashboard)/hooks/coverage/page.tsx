import { RecentLosses } from "@/components/coverage/changes";
import { CoverageList } from "@/components/coverage/coverage-list";
import { ItemFilterBar } from "@/components/coverage/item-filter-bar";
import { SelectedItem } from "@/components/coverage/item-panel";
import { HooksFrame } from "@/components/hooks/hooks-frame";

export const metadata = { title: "Who is covered" };

export default function CoveragePage() {
  return (
    <HooksFrame>
      <ItemFilterBar />
      <RecentLosses />
      <CoverageList />
      <SelectedItem />
    </HooksFrame>
  );
}
