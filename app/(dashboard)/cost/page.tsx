import { GET as review } from "@/app/api/v1/cost/review/route";
import { CostFrame } from "@/components/cost/cost-frame";
import { CostSummary } from "@/components/cost/cost-summary";
import { FilterBar } from "@/components/filters/filter-bar";
import { FirstAnswers } from "@/lib/client/first-answers";
import { ask, type FilteredPageProps, firstAnswersOf } from "../first-answers";

export const metadata = { title: "Cost" };

export default async function CostPage(props: FilteredPageProps) {
  const json = await firstAnswersOf(props, ({ params }) => [ask(review, "/api/v1/cost/review", params)]);
  return (
    <CostFrame isSummary>
      <FilterBar />
      <FirstAnswers json={json}>
        <CostSummary />
      </FirstAnswers>
    </CostFrame>
  );
}
