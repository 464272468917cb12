import { Notice } from "@/components/ui/notice";
import { useCostSummary } from "@/lib/client/cost/use-cost";
import { describeRepricing } from "@/lib/model/rates-in-use";

export function RepricingNotice({ sessions }: { sessions: number | undefined }) {
  if (!sessions) return null;
  return (
    <Notice tone="waiting" title="History is being repriced">
      {describeRepricing(sessions)}
    </Notice>
  );
}

/** For a page that reads the cost summary anyway. */
export const Repricing = () => <RepricingNotice sessions={useCostSummary().data?.rates.repricing} />;
