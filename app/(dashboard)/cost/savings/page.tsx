import { AdviceCard } from "@/components/cost/advice-card";
import { CostFrame } from "@/components/cost/cost-frame";
import { FilterBar } from "@/components/filters/filter-bar";

export const metadata = { title: "Savings" };

export default function SavingsPage() {
  return (
    <CostFrame>
      <FilterBar />
      <AdviceCard />
    </CostFrame>
  );
}
