import { ContextCosts } from "@/components/context/context-costs";
import { CostFrame } from "@/components/cost/cost-frame";
import { FilterBar } from "@/components/filters/filter-bar";

export const metadata = { title: "Context" };

export default function ContextPage() {
  return (
    <CostFrame>
      <FilterBar />
      <ContextCosts />
    </CostFrame>
  );
}
