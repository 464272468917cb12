import { useInfiniteQuery } from "@tanstack/react-query";
import { useEffect, useMemo, useState } from "react";
import type { EventsPage } from "@/lib/model/api/events";
import { getJson } from "../http";
import { useApi } from "../use-api";
import { useFilters } from "../use-filters";
import { reachesBack, withArrivals, without } from "./arrivals";
import { useEventFilters, useTrial } from "./use-event-params";

const PATH = "/api/v1/events";
const PAGE_ROWS = 100;
/** A page that seeks text can come back short. The list asks for this many more before the reader has to. */
const PAGES_UNASKED = 10;

interface Shown {
  view: string;
  /** The last newest page that went into `page`. */
  taken: EventsPage;
  page: EventsPage;
}

/**
 * The events on screen. Only the newest page is fetched again as events arrive, so the work stays the same at any rate
 * and with any number of older pages. While `isHeld`, arrivals are only counted.
 */
export function useEventFeed(isHeld: boolean) {
  const shared = useFilters();
  const own = { ...useEventFilters()[0], ...useTrial()[0] };
  const params = { ...shared.params, ...own, limit: PAGE_ROWS, payloads: false, expired: true };
  // Not `params`, whose period moves with the clock.
  const view = JSON.stringify([shared.values, shared.range, own]);
  const newest = useApi(PATH, params);
  const latest = newest.isPlaceholderData ? undefined : newest.data;

  const [shown, setShown] = useState<Shown | null>(null);
  const take = (taken: EventsPage) =>
    setShown({ view, taken, page: shown?.view === view ? withArrivals(shown.page, taken) : taken });
  if (latest && (shown?.view !== view || (!isHeld && shown.taken !== latest))) take(latest);

  const page = shown?.page;
  const older = useInfiniteQuery({
    queryKey: [PATH, shown?.view, page?.nextCursor],
    queryFn: ({ pageParam, signal }) => getJson(PATH, { ...params, cursor: pageParam }, signal),
    initialPageParam: page?.nextCursor,
    getNextPageParam: ({ nextCursor }) => nextCursor,
    enabled: false,
    gcTime: 0,
    meta: { live: false },
  });
  const olderPages = older.data?.pages;
  const rows = useMemo(
    () => page && [...page.items, ...without(olderPages?.flatMap(({ items }) => items) ?? [], page.items)],
    [page, olderPages],
  );
  const oldest = olderPages?.at(-1) ?? page;
  const hasNextPage = shown?.view === view && !!oldest?.nextCursor;

  const [pagesAllowed, setPagesAllowed] = useState({ view, most: PAGES_UNASKED });
  const pagesRead = olderPages?.length ?? 0;
  const mayRead = pagesRead < (pagesAllowed.view === view ? pagesAllowed.most : PAGES_UNASKED);
  const isSeeking = hasNextPage && mayRead && !older.isError && (rows?.length ?? 0) < PAGE_ROWS;
  const { fetchNextPage, isFetching } = older;
  // biome-ignore lint/correctness/useExhaustiveDependencies: a quick page can come and go between two renders.
  useEffect(() => {
    if (isSeeking && !isFetching) fetchNextPage();
  }, [isSeeking, isFetching, fetchNextPage, pagesRead]);

  const isBehind = latest && page && rows && shown?.taken !== latest;
  return {
    query: { ...newest, data: rows, error: newest.error ?? older.error },
    mistakes: newest.data?.mistakes ?? [],
    /** How far back the events have been looked at. */
    oldestAt: oldest?.read?.oldestAt,
    older: {
      hasNextPage,
      isFetchingNextPage: isFetching || isSeeking,
      fetchNextPage() {
        setPagesAllowed({ view, most: pagesRead + PAGES_UNASKED });
        return fetchNextPage();
      },
    },
    held: {
      count: isBehind ? without(latest.items, rows).length : 0,
      orMore: !!isBehind && !reachesBack(latest, page),
    },
    takeArrivals: () => latest && take(latest),
  };
}
