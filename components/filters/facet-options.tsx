import { Command } from "cmdk";
import { Check } from "lucide-react";
import { useState } from "react";
import { MENU_ITEM } from "@/components/ui/popover";
import { QueryState } from "@/components/ui/query-state";
import { facetLabel, useFacetValues } from "@/lib/client/use-facet";
import { useFilters } from "@/lib/client/use-filters";
import { useProjectName } from "@/lib/client/use-names";
import { plural } from "@/lib/display/format";
import { type Facet, NO_VALUE } from "@/lib/model/facet";

export default function FacetOptions({ facet, onChoose }: { facet: Facet; onChoose: (value: string) => void }) {
  const projectName = useProjectName();
  const [text, setText] = useState("");
  const query = useFacetValues(facet, text);
  const chosen: string[] = useFilters().values[facet];
  return (
    <Command label={`Find a ${facet}`} shouldFilter={false}>
      <Command.Input
        autoFocus
        value={text}
        onValueChange={setText}
        placeholder={`Find a ${facet}…`}
        className="h-9 w-full border-b px-3 outline-none placeholder:text-muted"
      />
      <Command.List className="max-h-72 overflow-y-auto not-empty:p-1">
        {query.data?.items.map(({ value, name, sessions }) => (
          <Command.Item
            key={value}
            value={value}
            onSelect={() => onChoose(value)}
            className={`${MENU_ITEM} cursor-pointer aria-selected:bg-subtle`}
          >
            {chosen.includes(value) && (
              <Check role="img" aria-label="Chosen" className="size-3.5 shrink-0 text-accent" />
            )}
            <span title={name ?? value} className="flex-1 truncate">
              {name ?? facetLabel(facet, value, projectName)}
              {facet === "project" && facetLabel(facet, value, projectName) !== value && value !== NO_VALUE && (
                <span className="ml-2 text-muted text-xs">{value}</span>
              )}
            </span>
            <span className="text-muted text-xs tabular-nums">{plural(sessions, "session")}</span>
          </Command.Item>
        ))}
      </Command.List>
      <QueryState query={query}>
        {({ items }) => items.length === 0 && <p className="px-3 pb-3 text-muted">None within these filters.</p>}
      </QueryState>
    </Command>
  );
}
