import { Money } from "@/components/ui/money";
import { Stat, StatRow } from "@/components/ui/stat";
import { hasOnlyEstimates } from "@/lib/client/cost/use-cost";
import { useFilters } from "@/lib/client/use-filters";
import { billingParts, comparedWith, describeSpend } from "@/lib/display/cost/answer";
import type { CostReview } from "@/lib/model/api/cost";
import { ChangesStat } from "../headline";

/** What was spent, against the period before, and how it is paid for. */
export function Spent({ review }: { review: CostReview }) {
  const { params, hrefWith } = useFilters();
  const { spend, caveats } = review;
  const [spent, compared] = describeSpend(review, params.tz);
  const previous = comparedWith(review);
  return (
    <>
      <p className="text-base">
        <strong className="font-semibold">{spent}</strong> {compared}
      </p>
      <StatRow>
        <Stat
          label="Total"
          definition="Every request to the model, subagents and side requests included."
          value={<Money usd={spend.costUsd} incomplete={spend.unpricedTokens > 0} caveats={caveats} />}
          delta={{ current: spend.costUsd, previous: previous?.costUsd, good: "down" }}
          note={
            previous && (
              <>
                Against <Money usd={previous.costUsd} incomplete={previous.unpricedTokens > 0} />
              </>
            )
          }
          href={hrefWith("/cost/requests")}
        />
        {billingParts(spend).map(({ value, label, meaning, usd }) => (
          <Stat
            key={value}
            label={label}
            value={<Money usd={usd} />}
            note={meaning}
            href={hrefWith("/cost", { billing: value })}
          />
        ))}
        {hasOnlyEstimates(review) && <ChangesStat summary={review} />}
      </StatRow>
    </>
  );
}
