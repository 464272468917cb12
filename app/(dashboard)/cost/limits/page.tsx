import { CostFrame } from "@/components/cost/cost-frame";
import { PlanLimits } from "@/components/limits/plan-limits";

export const metadata = { title: "Plan limits" };

export default function PlanLimitsPage() {
  return (
    <CostFrame>
      <PlanLimits />
    </CostFrame>
  );
}
