import {
  createParser,
  parseAsArrayOf,
  parseAsBoolean,
  parseAsString,
  parseAsStringLiteral,
  useQueryStates,
} from "nuqs";
import type { TimeRange } from "./axis";
import { ROW_FILTER_NAMES } from "./rows";

const parseAsRange = createParser<TimeRange>({
  parse(text) {
    const [, start, end] = /^(\d{1,15})-(\d{1,15})$/.exec(text)?.map(Number) ?? [];
    return start !== undefined && end !== undefined && start < end ? [start, end] : null;
  },
  serialize: (range) => range.join("-"),
  eq: (a, b) => a[0] === b[0] && a[1] === b[1],
});

const PARAMS = {
  view: parseAsStringLiteral(["timeline", "conversation", "changes", "context"] as const).withDefault("timeline"),
  /** The row whose panel is open. */
  span: parseAsString,
  /** The cost panel, which a row's panel covers. */
  breakdown: parseAsBoolean.withDefault(false),
  /** The time panel, likewise. */
  timing: parseAsBoolean.withDefault(false),
  find: parseAsString.withDefault(""),
  show: parseAsArrayOf(parseAsStringLiteral(ROW_FILTER_NAMES)).withDefault([]),
  zoom: parseAsRange,
};

export const useViewParams = () => useQueryStates(PARAMS);
