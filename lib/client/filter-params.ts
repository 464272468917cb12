// The filter bar's part of the URL. The server reads it too, for the answers that it sends with a page.
import {
  createParser,
  type inferParserType,
  parseAsNativeArrayOf,
  parseAsString,
  parseAsStringLiteral,
} from "nuqs/server";
import { isTimeZone } from "@/lib/common/calendar";
import { periodOf, RANGES, type Range } from "@/lib/display/range";
import { BILLINGS } from "@/lib/model/billing";
import { NO_VALUE } from "@/lib/model/facet";
import { localTimeZone } from "./time-zone";

const VALUES = parseAsNativeArrayOf(parseAsString);

export const FILTER_PARSERS = {
  range: parseAsStringLiteral(RANGES),
  from: parseAsString,
  to: parseAsString,
  /** Set by a link whose days are not the viewer's, such as a budget's. */
  tz: createParser({ parse: (name) => (isTimeZone(name) ? name : null), serialize: String }),
  project: VALUES,
  branch: VALUES,
  team: VALUES,
  person: VALUES,
  model: VALUES,
  billing: parseAsNativeArrayOf(parseAsStringLiteral([...BILLINGS, NO_VALUE] as const)),
};

/** What holds where the URL says nothing. */
interface Defaults {
  range: Range;
  timeZone: string;
  nowMs: number;
}

export function resolveFilters(values: inferParserType<typeof FILTER_PARSERS>, defaults: Defaults) {
  const { range: chosenRange, from: firstDay, to: lastDay, tz: chosenZone, ...facets } = values;
  const range = chosenRange ?? (firstDay || lastDay ? "custom" : defaults.range);
  const tz = chosenZone ?? defaults.timeZone;
  // The calendar is several times faster in the machine's own zone.
  const period = periodOf(range, values, new Date(defaults.nowMs), tz === localTimeZone() ? undefined : tz);
  const isBackwards = period.from !== undefined && period.to !== undefined && period.from >= period.to;
  // The API refuses a backwards period, and the page explains an empty one better than each card's error would.
  if (isBackwards) period.to = period.from;
  return {
    /** What to send to the API: the fields of `filtersSchema`. */
    params: { from: period.from?.toISOString(), to: period.to?.toISOString(), tz, ...facets },
    range,
    period,
    /** The first day of a custom range is after its last. */
    isBackwards,
  };
}

export type FilterParams = ReturnType<typeof resolveFilters>["params"];
