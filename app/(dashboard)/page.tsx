import { GET as alerts } from "@/app/api/v1/alerts/route";
import { GET as blindSpots } from "@/app/api/v1/blocks/blind-spots/route";
import { GET as blocks } from "@/app/api/v1/blocks/route";
import { GET as blockSummary } from "@/app/api/v1/blocks/summary/route";
import { GET as series } from "@/app/api/v1/cost/series/route";
import { GET as costSummary } from "@/app/api/v1/cost/summary/route";
import { GET as limitHits } from "@/app/api/v1/limits/hits/route";
import { GET as plan } from "@/app/api/v1/limits/plan/route";
import { GET as limits } from "@/app/api/v1/limits/route";
import { GET as names } from "@/app/api/v1/names/route";
import { GET as sessions } from "@/app/api/v1/sessions/route";
import { stepOf } from "@/components/cost/spend-series";
import { Overview } from "@/components/overview/overview";
import { Page, PageHeader } from "@/components/ui/page-header";
import { FirstAnswers } from "@/lib/client/first-answers";
import {
  activeSessionsQuery,
  LIMIT_HITS_QUERY,
  recentAlertsQuery,
  recentBlocksQuery,
  recentSessionsQuery,
} from "@/lib/client/overview-queries";
import { ask, type FilteredPageProps, firstAnswersOf } from "./first-answers";

export const metadata = { title: "Overview" };

export default async function OverviewPage(props: FilteredPageProps) {
  const json = await firstAnswersOf(props, ({ params, period }) => [
    ask(plan, "/api/v1/limits/plan", params),
    ask(limits, "/api/v1/limits", {}),
    ask(limitHits, "/api/v1/limits/hits", LIMIT_HITS_QUERY),
    ask(names, "/api/v1/names", { kind: "project" }),
    ask(costSummary, "/api/v1/cost/summary", params),
    ask(series, "/api/v1/cost/series", { ...params, stack: "model", step: stepOf(period) }),
    ask(blindSpots, "/api/v1/blocks/blind-spots", params),
    ask(blockSummary, "/api/v1/blocks/summary", params),
    ask(blocks, "/api/v1/blocks", recentBlocksQuery(params)),
    ask(alerts, "/api/v1/alerts", recentAlertsQuery(params)),
    ask(sessions, "/api/v1/sessions", activeSessionsQuery(params, "waiting")),
    ask(sessions, "/api/v1/sessions", activeSessionsQuery(params, "working")),
    ask(sessions, "/api/v1/sessions", recentSessionsQuery(params)),
    // With hooks alone, the chart is of estimates.
    ask(series, "/api/v1/cost/series", { ...params, stack: "estimate", step: stepOf(period) }),
  ]);
  return (
    <Page>
      <PageHeader title="Overview" />
      <FirstAnswers json={json}>
        <Overview />
      </FirstAnswers>
    </Page>
  );
}
