import { QueryState } from "@/components/ui/query-state";
import { costReasons } from "@/lib/client/cost/reasons";
import { useApi } from "@/lib/client/use-api";

export function CostReasons({ session }: { session: string }) {
  const byCause = useApi("/api/v1/cost", { session, groupBy: "cause" });
  const advice = useApi("/api/v1/cost/advice", { session });
  return (
    <QueryState query={advice} className="flex flex-col gap-1.5 empty:hidden">
      {({ items }) => costReasons(byCause.data?.items ?? [], items).map((sentence) => <p key={sentence}>{sentence}</p>)}
    </QueryState>
  );
}
