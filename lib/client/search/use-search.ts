import { useCursorList } from "../use-api";
import { useDebounced } from "../use-debounced";

const TYPING_PAUSE_MS = 120;

/** Searches all of history, whatever the filter bar says. `settled` is false while the results are for older text. */
export function useSearch(text: string) {
  const q = useDebounced(text, TYPING_PAUSE_MS);
  const query = useCursorList("/api/v1/search", { q }, { enabled: q !== "", live: false });
  return { query, settled: q === text && !query.isPlaceholderData && !query.isPending };
}
