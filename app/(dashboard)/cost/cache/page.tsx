import { CacheCosts } from "@/components/cost/cache-costs";
import { CostFrame } from "@/components/cost/cost-frame";
import { FilterBar } from "@/components/filters/filter-bar";

export const metadata = { title: "Cache costs" };

export default function CachePage() {
  return (
    <CostFrame>
      <FilterBar />
      <CacheCosts />
    </CostFrame>
  );
}
