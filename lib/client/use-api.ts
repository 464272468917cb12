import { keepPreviousData, useInfiniteQuery, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import type { Page } from "@/lib/model/api/page";
import { getJson, type QueryParams } from "./http";

interface Options {
  enabled?: boolean;
  /** Keeps the last answer on screen while the next loads. Turn it off when the path names another thing. */
  keepPrevious?: boolean;
  /** Live updates fetch every query on the page again, unless this is false. */
  live?: boolean;
  /** For data that changes without an event arriving. */
  pollMs?: number;
}

function shared({ enabled = true, keepPrevious = true, live = true, pollMs }: Options) {
  return {
    enabled,
    meta: { live },
    refetchInterval: pollMs,
    placeholderData: keepPrevious ? keepPreviousData : undefined,
  };
}

/** Starts a query with what came with the page. That counts as stale: it was read before live updates began. */
export const startingWith = <T>(initialData: T | undefined) => ({ initialData, initialDataUpdatedAt: 0 });

/** One GET. The path and parameters are the cache key. */
export function useApi<T>(path: string, params: QueryParams = {}, options: Options & { initial?: T } = {}) {
  return useQuery<T>({
    queryKey: [path, params],
    queryFn: ({ signal }) => getJson<T>(path, params, signal),
    ...startingWith(options.initial),
    ...shared(options),
  });
}

export type { Page };

const flatten = <T>({ pages }: { pages: Page<T>[] }): T[] => pages.flatMap((page) => page.items);

/** A list paged by cursor. `data` is every item loaded so far; <LoadMore> fetches the next page. */
export function useCursorList<T>(path: string, params: QueryParams = {}, options: Options = {}) {
  return useInfiniteQuery<Page<T>, Error, T[], unknown[], string | null>({
    queryKey: [path, params, "pages"],
    queryFn: ({ pageParam, signal }) => getJson<Page<T>>(path, { ...params, cursor: pageParam }, signal),
    initialPageParam: null,
    getNextPageParam: (page) => page.nextCursor,
    select: flatten,
    ...shared(options),
  });
}

/** A write, such as `useAction((note: Note) => sendJson("PUT", path, note))`. The page is fetched again after it. */
export function useAction<Input = void, Output = void>(send: (input: Input) => Promise<Output>) {
  const client = useQueryClient();
  return useMutation({ mutationFn: send, onSuccess: () => client.invalidateQueries() });
}
