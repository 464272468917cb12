import { useInfiniteQuery } from "@tanstack/react-query";
import { useEffect } from "react";
import { sumOf } from "@/lib/common/lists";
import type { RuleEffect, RuleTest } from "@/lib/model/api/permissions";
import type { Input } from "@/lib/model/api/routes";
import { getJson } from "../http";
import { useFilters } from "../use-filters";

const PATH = "/api/v1/blocks/rule-test";
/** Fetched one after another without being asked for. Older history waits for a click. */
const EAGER_PAGES = 20;

function merge({ pages }: { pages: RuleTest[] }) {
  return {
    pages: pages.length,
    rules: pages[0]?.rules ?? [],
    mistake: pages[0]?.mistake ?? null,
    tested: sumOf(pages, (page) => page.tested),
    untested: sumOf(pages, (page) => page.untested),
    countOf: (effect: RuleEffect) => sumOf(pages, (page) => page.effects[effect]),
    items: pages.flatMap((page) => page.items).sort((a, b) => b.at.localeCompare(a.at)),
  };
}

export function useRuleTest(rule: string, behavior: Input<"GET", typeof PATH>["behavior"]) {
  const params = { ...useFilters().params, rule, behavior };
  const query = useInfiniteQuery({
    queryKey: [PATH, params],
    queryFn: ({ pageParam, signal }) => getJson(PATH, { ...params, cursor: pageParam }, signal),
    initialPageParam: null as string | null,
    getNextPageParam: (page) => page.nextCursor,
    select: merge,
    meta: { live: false },
    refetchOnWindowFocus: false,
  });
  const { data, hasNextPage, isFetching, isError, fetchNextPage } = query;
  const goesOn = hasNextPage && !isFetching && !isError && (data?.pages ?? 0) % EAGER_PAGES !== 0;
  useEffect(() => {
    if (goesOn && data) void fetchNextPage();
  }, [goesOn, data, fetchNextPage]);
  return query;
}
