import { QueryState } from "@/components/ui/query-state";
import { costReasons } from "@/lib/client/cost/reasons";
import { type Page, useApi } from "@/lib/client/use-api";
import type { Advice, CostRow } from "@/lib/model/api/cost";

export function CostReasons({ session }: { session: string }) {
  const byCause = useApi<Page<CostRow>>("/api/v1/cost", { session, groupBy: "cause" });
  const advice = useApi<Page<Advice>>("/api/v1/cost/advice", { session });
  return (
    <QueryState query={advice} className="flex flex-col gap-1.5 empty:hidden">
      {({ items }) => costReasons(byCause.data?.items ?? [], items).map((sentence) => <p key={sentence}>{sentence}</p>)}
    </QueryState>
  );
}
