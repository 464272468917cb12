import { NoMatches } from "@/components/filters/no-matches";
import { LoadMore } from "@/components/table/load-more";
import { Link } from "@/components/ui/link";
import { QueryState } from "@/components/ui/query-state";
import { SkeletonRows } from "@/components/ui/skeleton";
import { useFilters } from "@/lib/client/use-filters";
import { useSearch } from "@/lib/client/use-search";
import { matchHref } from "@/lib/display/search";
import { MatchRow, StillSearching } from "./match-row";

/** The matches of a text within the filter bar's sessions. */
export default function MatchList({ text, onClear }: { text: string; onClear: () => void }) {
  const { query, matches, searchingAt, hasMore, showMore } = useSearch(text, useFilters().params);
  return (
    <>
      <QueryState
        query={query}
        skeleton={<SkeletonRows rows={12} />}
        isEmpty={({ stoppedAt }) => matches.length === 0 && stoppedAt === null}
        empty={<NoMatches things="sessions" onClear={onClear} />}
      >
        {() => (
          <ul aria-label="Matches" className="divide-y">
            {matches.map((match) => (
              <li key={`${match.sessionId} ${match.spanId}`}>
                <Link href={matchHref(match, text)} className="flex items-center gap-2.5 px-4 py-2 hover:bg-subtle">
                  <MatchRow match={match} />
                </Link>
              </li>
            ))}
          </ul>
        )}
      </QueryState>
      {searchingAt && <StillSearching at={searchingAt} />}
      <LoadMore
        query={{ hasNextPage: hasMore, isFetchingNextPage: query.isFetchingNextPage, fetchNextPage: showMore }}
      />
    </>
  );
}
