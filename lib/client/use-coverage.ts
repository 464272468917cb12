import { parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import { ITEM_KINDS } from "@/lib/model/coverage";
import { useFilters } from "./use-filters";

const FILTERS = { show: parseAsStringLiteral(ITEM_KINDS), q: parseAsString };

/** The filter bar, with the kind and the text of the items to list. */
export function useItemFilters() {
  const [values, setValues] = useQueryStates(FILTERS, { history: "push" });
  return {
    values,
    setValues,
    params: { ...useFilters().params, kind: values.show, q: values.q },
    clear: values.show || values.q ? () => setValues(null) : undefined,
  };
}

const SELECTION = {
  item: parseAsString,
  kind: parseAsStringLiteral(ITEM_KINDS),
  text: parseAsString,
  event: parseAsString,
  matcher: parseAsString,
};

/** The item whose panel is open. A row names it by its id, and a link from a block or the rule tester by its text. */
export function useSelectedItem() {
  const [{ item: id, ...byText }, setValues] = useQueryStates(SELECTION, { history: "push" });
  return {
    id,
    selection: id ? { id } : byText.text ? byText : null,
    select: (item: string | null) => setValues({ item, kind: null, text: null, event: null, matcher: null }),
  };
}
