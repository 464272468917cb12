"use client";

import { useState } from "react";
import { NoMatches } from "@/components/filters/no-matches";
import { countColumn, figureColumn } from "@/components/table/column";
import { type Column, DataTable } from "@/components/table/data-table";
import { LoadMore } from "@/components/table/load-more";
import { Card } from "@/components/ui/card";
import { Notice } from "@/components/ui/notice";
import { QueryState } from "@/components/ui/query-state";
import { TONE_TEXT } from "@/components/ui/tone";
import { useMe } from "@/lib/client/accounts/use-me";
import { useApi } from "@/lib/client/use-api";
import { useItemFilters, useSelectedItem } from "@/lib/client/use-coverage";
import { groupBy } from "@/lib/common/lists";
import { REASONS } from "@/lib/display/coverage";
import { formatPerson, formatProject, plural, sentenceCase } from "@/lib/display/format";
import type { Coverage, CoveredItem } from "@/lib/model/api/coverage";
import { MAX_PAGE_ITEMS } from "@/lib/model/limits";
import { ItemName } from "./item-name";

const PAGE_ITEMS = 100;
const NAMES_IN_A_CELL = 2;

function someNames(names: string[], most: number): string {
  const shown = names.slice(0, most).map(formatPerson).join(", ");
  return names.length > most ? `${shown} and ${names.length - most} more` : shown;
}

function Without({ without, required, isGuard }: CoveredItem) {
  if (without.length === 0) return <span className="text-muted">0</span>;
  const tone = required.length > 0 ? "failed" : isGuard ? "waiting" : "neutral";
  return (
    <span title={someNames(without, 20)} className={TONE_TEXT[tone]}>
      {without.length <= NAMES_IN_A_CELL && (
        <span className="mr-2 inline-block max-w-48 truncate align-bottom normal-nums @max-2xl:hidden">
          {someNames(without, NAMES_IN_A_CELL)}
        </span>
      )}
      <span className="font-medium">{without.length}</span>
    </span>
  );
}

function whereOf({ projects }: CoveredItem): string {
  if (!projects) return "Every project";
  return projects.length === 1 ? formatProject(projects[0] ?? null) : plural(projects.length, "project");
}

const COLUMNS: Column<CoveredItem>[] = [
  { header: "Item", grow: true, cell: (item) => <ItemName item={item} required={item.required} /> },
  { header: "Layer", hideBelow: "lg", cell: ({ layers }) => layers.map(sentenceCase).join(", ") },
  {
    header: "Applies to",
    hideBelow: "lg",
    className: "max-w-48 truncate",
    definition: "Where it is required. Otherwise every project, unless it is only in some projects' own settings.",
    cell: whereOf,
  },
  countColumn("Have it", ({ people }) => people.has, {
    hideBelow: "sm",
    definition: "People who have it in force on each of their machines, by their latest settings in each project.",
  }),
  figureColumn("Without", (item) => <Without {...item} />, {
    definition: "People who lack it on a machine or in a project, or have it switched off.",
  }),
  countColumn("Unknown", ({ people }) => people.unknown, {
    definition: "People whose settings are not known. They do not count as having it.",
  }),
  countColumn("Sessions without", ({ sessions }) => sessions.without, {
    hideBelow: "md",
    definition: "Sessions that ran without it at some time in this period, also before it was added.",
  }),
];

function UnknownPeople({ people }: { people: Coverage["unknownPeople"] }) {
  if (people.length === 0) return null;
  return (
    <Notice title={`The settings of ${plural(people.length, "person", "people")} are unknown`}>
      {[...groupBy(people, ({ reason }) => reason).values()].map((group) => (
        <p key={group[0].reason}>
          {someNames(
            group.map(({ person }) => person),
            10,
          )}
          . <span className="text-muted">{REASONS[group[0].reason]}</span>
        </p>
      ))}
    </Notice>
  );
}

export function CoverageList() {
  const { params, clear } = useItemFilters();
  const [limit, setLimit] = useState(PAGE_ITEMS);
  const query = useApi("/api/v1/coverage", { ...params, limit });
  const { id, select } = useSelectedItem();
  const isCut = Boolean(query.data?.nextCursor);
  const more = {
    hasNextPage: isCut && limit < MAX_PAGE_ITEMS,
    isFetchingNextPage: query.isPlaceholderData,
    fetchNextPage: () => setLimit(MAX_PAGE_ITEMS),
  };
  return (
    <>
      <UnknownPeople people={query.data?.unknownPeople ?? []} />
      <Card
        flush
        title="Rules, hooks, plugins and MCP servers"
        description={
          useMe().me?.role === "member"
            ? "From your own sessions, and those shared with the team."
            : "Required items come first, then guards that someone lacks."
        }
        footer={isCut && !more.hasNextPage && "There are more. Filter by kind or text to see them."}
      >
        <QueryState
          query={query}
          isEmpty={({ items }) => items.length === 0}
          empty={
            <NoMatches things="rules or hooks" onClear={clear}>
              What your Claude Code settings hold appears here after the next recorded session.
            </NoMatches>
          }
        >
          {({ items }) => (
            <DataTable
              label="Coverage"
              hotkeys
              columns={COLUMNS}
              rows={items}
              rowKey={(item) => item.id}
              selectedKey={id}
              onSelect={(item) => select(item.id)}
            />
          )}
        </QueryState>
        <LoadMore query={more} />
      </Card>
    </>
  );
}
