import { useEffect, useMemo, useState } from "react";
import { sumOf } from "@/lib/common/lists";
import type { VersionCounts } from "@/lib/model/api/events";
import { tallyFields } from "@/lib/model/field-tally";
import { useCursorList } from "../use-api";

const EVENTS_UNASKED = 50_000;

export const eventsIn = ({ versions }: { versions: VersionCounts }): number => sumOf(versions, ({ events }) => events);

/** The fields of all time, read page by page from the newest event. A long history is read to its end on request. */
export function useEventFields(filters: { event: string[]; tool: string[] }) {
  const query = useCursorList("/api/v1/events/fields", filters, { live: false, keepPrevious: false });
  const { data, hasNextPage, isFetching, isError, fetchNextPage } = query;
  const groups = useMemo(() => data && tallyFields(data), [data]);
  const eventsRead = sumOf(groups ?? [], (group) => (group.tool === null ? eventsIn(group) : 0));
  const [readsAll, setReadsAll] = useState(false);
  const isReading = hasNextPage && !isError && (readsAll || eventsRead < EVENTS_UNASKED);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a quick page can come and go between two renders.
  useEffect(() => {
    if (isReading && !isFetching) fetchNextPage();
  }, [isReading, isFetching, fetchNextPage, eventsRead]);
  return { query: { ...query, data: groups }, eventsRead, isReading, readAll: () => setReadsAll(true) };
}
