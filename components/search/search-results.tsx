import { Command } from "cmdk";
import { Bot, CircleDot, ListTree, type LucideIcon, MessageSquare, SearchX, Webhook, Wrench } from "lucide-react";
import { useRouter } from "next/navigation";
import { useState } from "react";
import { PAGES } from "@/components/shell/navigation";
import { EmptyState } from "@/components/ui/empty-state";
import { QueryState } from "@/components/ui/query-state";
import { RelativeTime } from "@/components/ui/relative-time";
import { SkeletonRows } from "@/components/ui/skeleton";
import { Status } from "@/components/ui/status";
import { useCursorList } from "@/lib/client/use-api";
import { useDebounced } from "@/lib/client/use-debounced";
import { useFilters } from "@/lib/client/use-filters";
import { sentenceCase } from "@/lib/display/format";
import { sessionHref } from "@/lib/display/links";
import { whereLabel } from "@/lib/display/sessions/title";
import type { Match } from "@/lib/model/api/search";
import { SearchField } from "./search-field";

const TYPING_PAUSE_MS = 120;

/** Searches all of history, whatever the filter bar says. `settled` is false while the results are for older text. */
function useSearch(text: string) {
  const q = useDebounced(text, TYPING_PAUSE_MS);
  const query = useCursorList("/api/v1/search", { q }, { enabled: q !== "", live: false });
  return { query, settled: q === text && !query.isPlaceholderData && !query.isPending };
}

const ICONS: Partial<Record<Match["kind"], LucideIcon>> = {
  session: ListTree,
  prompt: MessageSquare,
  tool: Wrench,
  subagent: Bot,
  hook: Webhook,
};

function MatchRow({ match }: { match: Match }) {
  const { kind, name, status, snippet } = match;
  const Icon = ICONS[kind] ?? CircleDot;
  return (
    <>
      <Icon className="h-5 w-4 shrink-0 text-muted" />
      <span className="min-w-0 flex-1">
        <span className="wrap-anywhere line-clamp-2 sm:line-clamp-1">
          {snippet.before}
          <mark className="rounded-xs bg-waiting/20 font-medium text-text">{snippet.match}</mark>
          {snippet.after}
        </span>
        <span className="block truncate text-muted text-xs">
          {kind === "tool" ? name : sentenceCase(name)} · {whereLabel(match)}
        </span>
      </span>
      <span className="flex items-center gap-2 self-start text-muted text-xs leading-5">
        {(status === "failed" || status === "blocked") && <Status status={status} />}
        <RelativeTime at={match.at} />
      </span>
    </>
  );
}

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
