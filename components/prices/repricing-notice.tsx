import { Notice } from "@/components/ui/notice";
import { describeRepricing } from "@/lib/model/rates-in-use";

export function RepricingNotice({ sessions }: { sessions: number | undefined }) {
  if (!sessions) return null;
  return (
    <Notice tone="waiting" title="History is being repriced">
      {describeRepricing(sessions)}
    </Notice>
  );
}
