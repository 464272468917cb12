import { ButtonLink } from "@/components/ui/button";
import { Notice } from "@/components/ui/notice";
import { hasOnlyEstimates } from "@/lib/client/cost/use-cost";
import { sumOf } from "@/lib/common/lists";
import { formatCount, plural } from "@/lib/display/format";
import type { CostSummary } from "@/lib/model/api/cost";
import { CaveatNotice } from "./caveat-notice";
import { RowsLink } from "./rows-link";

/** Says what the totals leave out. */
export function LeftOutOfTotals({ summary }: { summary: CostSummary }) {
  const { unpricedModels, caveats, sessionsWithoutUsage } = summary;
  const addPrice = (
    <ButtonLink size="sm" href="/settings/prices" className="print:hidden">
      Add a price
    </ButtonLink>
  );
  return (
    <>
      {unpricedModels.length > 0 && (
        <Notice tone="waiting" title="These totals are incomplete" action={addPrice}>
          <RowsLink list="requests" params={{ only: "unpriced" }} className="link">
            {formatCount(sumOf(unpricedModels, ({ tokens }) => tokens))} tokens
          </RowsLink>{" "}
          have no price, on {unpricedModels.map(({ model }) => model).join(", ")}.
        </Notice>
      )}
      <CaveatNotice caveats={caveats}>
        <RowsLink list="requests" params={{ only: "inexact" }} className="link print:hidden">
          Show the requests
        </RowsLink>
      </CaveatNotice>
      {sessionsWithoutUsage > 0 && (
        <Notice
          tone="waiting"
          title={hasOnlyEstimates(summary) ? "These are unsettled estimates" : "These totals are incomplete"}
        >
          The cost of {plural(sessionsWithoutUsage, "session")} is not on record.{" "}
          <span className="print:hidden">
            Only hooks were recorded, which carry Claude Code's estimates but no token usage. Run{" "}
            <code className="font-mono text-xs">hookscope import</code> on the machine that ran them to add their cost.
          </span>
        </Notice>
      )}
    </>
  );
}
