import { Command } from "cmdk";
import { SearchX } from "lucide-react";
import { useRouter } from "next/navigation";
import { type KeyboardEvent, useEffect, useEffectEvent, useState } from "react";
import { PAGES } from "@/components/shell/navigation";
import { EmptyState } from "@/components/ui/empty-state";
import { QueryState } from "@/components/ui/query-state";
import { SkeletonRows } from "@/components/ui/skeleton";
import { useDebounced } from "@/lib/client/use-debounced";
import { useFilters } from "@/lib/client/use-filters";
import { useSearch } from "@/lib/client/use-search";
import { matchHref } from "@/lib/display/search";
import { COVERED, MatchRow, StillSearching } from "./match-row";
import { type FieldProps, SearchField } from "./search-field";

const TYPING_PAUSE_MS = 120;

const ITEM = "flex cursor-pointer items-center gap-2.5 rounded-sm px-2.5 py-1.5 aria-selected:bg-subtle";
const MORE = "more";

interface Props {
  field: FieldProps;
  /** Enter came before there was anything to open. */
  isEntered: boolean;
  onEarlyEnter: () => void;
  /** With the text to keep for next time. */
  onClose: (kept: string) => void;
}

/** Searches all of history, whatever the filter bar says. */
export default function SearchResults({ field, isEntered, onEarlyEnter, onClose }: Props) {
  const router = useRouter();
  const { hrefWith } = useFilters();
  // An item's value, or the place of an item that is still to come.
  const [chosen, setChosen] = useState<string | number>("");
  const text = field.value.trim();
  const q = useDebounced(text, TYPING_PAUSE_MS);
  const { query, searchingAt, hasMore, showMore, ...found } = useSearch(q);
  const isCurrent = q === text && !query.isPlaceholderData && !query.isPending;

  const pages = PAGES.filter(({ label }) => label.toLowerCase().startsWith(text.toLowerCase()));
  const matches = text ? found.matches.map((match) => ({ match, href: matchHref(match, q) })) : [];
  // Results arrive after the keystroke, so the selection falls back to whatever is first by then.
  const values = [...pages.map(({ path }) => path), ...matches.map(({ href }) => href)];
  const wanted = typeof chosen === "number" ? (values[chosen] ?? (hasMore ? MORE : (values.at(-1) ?? ""))) : chosen;
  const selected = values.includes(wanted) || (wanted === MORE && hasMore) ? wanted : (values[0] ?? "");

  function go(href: string) {
    onClose(href.startsWith("/sessions/") ? text : "");
    router.push(href);
  }

  const first = pages[0] ? hrefWith(pages[0].path) : isCurrent ? matches[0]?.href : undefined;
  const openFirst = useEffectEvent(go);
  useEffect(() => {
    if (isEntered && first) openFirst(first);
  }, [isEntered, first]);

  function onKeyDown(event: KeyboardEvent) {
    if (event.key !== "Enter" || event.nativeEvent.isComposing || first) return;
    event.preventDefault();
    onEarlyEnter();
  }

  /** The selection goes to the first new match. On this item it would be carried past them all. */
  function onMore() {
    setChosen(values.length);
    showMore();
  }

  return (
    <Command
      label="Search"
      shouldFilter={false}
      vimBindings={false}
      value={selected}
      onValueChange={(value) => value !== selected && setChosen(value)}
      onKeyDown={onKeyDown}
    >
      <SearchField as={Command.Input} {...field} />
      <Command.List
        label="Results"
        aria-busy={text !== "" && !isCurrent}
        hidden={values.length === 0}
        className="max-h-[60vh] scroll-py-1.5 overflow-y-auto p-1.5 [overflow-anchor:none]"
      >
        {pages.map(({ path, label, icon: Icon }) => (
          <Command.Item key={path} value={path} className={ITEM} onSelect={() => go(hrefWith(path))}>
            <Icon className="size-4 text-muted" />
            Go to {label}
          </Command.Item>
        ))}
        {matches.map(({ match, href }) => (
          <Command.Item key={href} value={href} className={ITEM} onSelect={() => isCurrent && go(href)}>
            <MatchRow match={match} />
          </Command.Item>
        ))}
        {/* Never removed while it is selected, or cmdk would select the first item. */}
        <Command.Item
          value={MORE}
          hidden={!hasMore}
          disabled={!hasMore}
          className={`${ITEM} justify-center text-muted`}
          onSelect={onMore}
        >
          Show more
        </Command.Item>
      </Command.List>
      {text && (
        <QueryState query={query} skeleton={<SkeletonRows rows={3} />}>
          {() =>
            searchingAt ? (
              <StillSearching at={searchingAt} />
            ) : (
              values.length === 0 &&
              !query.isError && (
                <EmptyState icon={SearchX} title={isCurrent ? "No matches" : "Searching…"}>
                  {COVERED}
                </EmptyState>
              )
            )
          }
        </QueryState>
      )}
    </Command>
  );
}
