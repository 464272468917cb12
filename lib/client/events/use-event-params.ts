import { parseAsBoolean, parseAsNativeArrayOf, parseAsString, useQueryStates } from "nuqs";

const NAMES = parseAsNativeArrayOf(parseAsString);

const FILTERS = { event: NAMES, tool: NAMES, session: NAMES, q: parseAsString };
const TRIAL = { matcher: parseAsString, if: parseAsString, onlyFiring: parseAsBoolean };
const OPENED = { inSession: parseAsString, open: parseAsString };

/** The page's own filters, on top of the filter bar's. */
export const useEventFilters = () => useQueryStates(FILTERS, { history: "push" });

/** The matcher and `if` that are tried on the events. */
export const useTrial = () => useQueryStates(TRIAL);

/** The event whose panel is open. */
export const useOpenedEvent = () => useQueryStates(OPENED);
