import { Command } from "cmdk";
import { SearchX } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { PAGES } from "@/components/shell/navigation";
import { EmptyState } from "@/components/ui/empty-state";
import { QueryState } from "@/components/ui/query-state";
import { SkeletonRows } from "@/components/ui/skeleton";
import { sessionHref } from "@/lib/client/links";
import { useSearch } from "@/lib/client/search/use-search";
import { useFilters } from "@/lib/client/use-filters";
import { MatchRow } from "./match-row";
import { SearchField } from "./search-field";

const ITEM = "flex cursor-pointer items-center gap-2.5 rounded-sm px-2.5 py-1.5 aria-selected:bg-subtle";
const MORE = "more";

interface Props {
  typed: string;
  onType: (text: string) => void;
  onClose: () => void;
}

export default function SearchResults({ typed, onType, onClose }: Props) {
  const router = useRouter();
  const { hrefWith } = useFilters();
  const [chosen, setChosen] = useState("");
  const text = typed.trim();
  const { query, settled } = useSearch(text);

  const pages = PAGES.filter(({ label }) => label.toLowerCase().startsWith(text.toLowerCase()));
  const matches = text
    ? (query.data ?? []).map((match) => ({ match, href: sessionHref(match.sessionId, match.spanId) }))
    : [];
  // Results arrive after the keystroke, so the selection falls back to whatever is first by then.
  const values = [...pages.map(({ path }) => path), ...matches.map(({ href }) => href)];
  const selected = values.includes(chosen) || (chosen === MORE && query.hasNextPage) ? chosen : (values[0] ?? "");

  function go(href: string) {
    onClose();
    router.push(href);
  }

  return (
    <Command label="Search" shouldFilter={false} vimBindings={false} value={selected} onValueChange={setChosen}>
      <SearchField as={Command.Input} value={typed} onValueChange={onType} />
      <Command.List
        label="Results"
        aria-busy={text !== "" && !settled}
        hidden={values.length === 0}
        className="max-h-[60vh] scroll-py-1.5 overflow-y-auto p-1.5"
      >
        {pages.map(({ path, label, icon: Icon }) => (
          <Command.Item key={path} value={path} className={ITEM} onSelect={() => go(hrefWith(path))}>
            <Icon className="size-4 text-muted" />
            Go to {label}
          </Command.Item>
        ))}
        {matches.map(({ match, href }) => (
          <Command.Item key={href} value={href} className={ITEM} onSelect={() => settled && go(href)}>
            <MatchRow match={match} />
          </Command.Item>
        ))}
        {text && query.hasNextPage && (
          <Command.Item
            value={MORE}
            className={`${ITEM} justify-center text-muted`}
            onSelect={() => query.fetchNextPage()}
          >
            Show more
          </Command.Item>
        )}
      </Command.List>
      {text && (
        <QueryState query={query} skeleton={<SkeletonRows rows={3} />}>
          {() =>
            values.length === 0 && (
              <EmptyState icon={SearchX} title={settled ? "No matches" : "Searching…"}>
                Search covers prompts, commands, paths, tool names, errors, block reasons and ids.
              </EmptyState>
            )
          }
        </QueryState>
      )}
    </Command>
  );
}
