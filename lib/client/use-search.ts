import { keepPreviousData, useInfiniteQuery } from "@tanstack/react-query";
import { useEffect, useState } from "react";
import type { Filters } from "@/lib/model/api/filters";
import type { SearchPage } from "@/lib/model/api/search";
import { getJson } from "./http";

const PATH = "/api/v1/search";
const PAGE_MATCHES = 20;
/** A slow search comes in steps, so that its first matches show at once and the next keystroke ends it. */
const STEP_MS = 300;

const joinPages = ({ pages }: { pages: SearchPage[] }) => ({
  matches: pages.flatMap((page) => page.items),
  stoppedAt: pages.at(-1)?.stoppedAt ?? null,
});

/** The matches of a text, newest first. `searchingAt` is the time that it has gone back to while it is still looking. */
export function useSearch(q: string, { tz: _tz, ...filters }: Filters = {}) {
  const input = { ...filters, q, limit: PAGE_MATCHES, withinMs: STEP_MS };
  const query = useInfiniteQuery({
    queryKey: [PATH, input],
    queryFn: ({ pageParam, signal }) => getJson(PATH, { ...input, cursor: pageParam }, signal),
    initialPageParam: null as string | null,
    getNextPageParam: (page) => page.nextCursor,
    select: joinPages,
    enabled: q !== "",
    placeholderData: keepPreviousData,
    meta: { live: false },
  });
  const { matches = [], stoppedAt = null } = (q && query.data) || {};
  const [before, setBefore] = useState({ q, count: 0 });
  const isShort = matches.length < (before.q === q ? before.count : 0) + PAGE_MATCHES;
  const searchingAt = isShort && !query.isPlaceholderData && !query.isError ? stoppedAt : null;
  const { isFetching, fetchNextPage } = query;
  useEffect(() => {
    if (searchingAt && !isFetching) fetchNextPage();
  }, [searchingAt, isFetching, fetchNextPage]);

  function showMore(): void {
    setBefore({ q, count: matches.length });
    if (!isFetching) fetchNextPage();
  }
  return { query, matches, searchingAt, hasMore: q !== "" && query.hasNextPage && !searchingAt, showMore };
}
