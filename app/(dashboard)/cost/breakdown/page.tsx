import { Breakdown } from "@/components/cost/breakdown";
import { CostFrame } from "@/components/cost/cost-frame";
import { FilterBar } from "@/components/filters/filter-bar";

export const metadata = { title: "Cost breakdown" };

export default function BreakdownPage() {
  return (
    <CostFrame>
      <FilterBar />
      <Breakdown />
    </CostFrame>
  );
}
