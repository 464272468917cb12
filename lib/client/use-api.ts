import { keepPreviousData, useInfiniteQuery, useMutation, useQuery, useQueryClient } from "@tanstack/react-query";
import type { Page } from "@/lib/model/api/page";
import type { Answer, Exact, Path } from "@/lib/model/api/routes";
import { useFirstAnswer } from "./first-answers";
import { getJson } from "./http";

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

/** One GET. The path and the input are the cache key. */
export function useApi<P extends Path<"GET">, Given>(
  path: P,
  input: Exact<Given, "GET", P>,
  options: Options & { initial?: Answer<"GET", P> } = {},
) {
  const first = useFirstAnswer<Answer<"GET", P>>(path, input);
  return useQuery<Answer<"GET", P>>({
    queryKey: [path, input],
    queryFn: ({ signal }) => getJson<P, Given>(path, input, signal),
    ...(options.initial === undefined ? first : startingWith(options.initial)),
    ...shared(options),
  });
}

export type ListPath = Path<"GET", Page<unknown>>;
export type ItemOf<P extends ListPath> = Answer<"GET", P>["items"][number];

const flatten = <T>({ pages }: { pages: Page<T>[] }): T[] => pages.flatMap((page) => page.items);

/**
 * A list paged by cursor. `data` is every item loaded so far; <LoadMore> fetches the next page. A new `version` fetches
 * it again.
 */
export function useCursorList<P extends ListPath, Given>(
  path: P,
  input: Exact<Given, "GET", P>,
  options: Options & { version?: number } = {},
) {
  return useInfiniteQuery<Page<ItemOf<P>>, Error, ItemOf<P>[], unknown[], string | null>({
    queryKey: [path, input, "pages", options.version],
    queryFn: ({ pageParam, signal }) => getJson<P, Given>(path, { ...input, cursor: pageParam }, signal),
    initialPageParam: null,
    getNextPageParam: (page) => page.nextCursor,
    select: flatten,
    ...shared(options),
  });
}

/** A write, such as `useAction((note: Note) => sendJson("PUT", PATH, note))`. The page is fetched again after it. */
export function useAction<Input = void, Output = void>(send: (input: Input) => Promise<Output>) {
  const client = useQueryClient();
  return useMutation({ mutationFn: send, onSuccess: () => client.invalidateQueries() });
}
