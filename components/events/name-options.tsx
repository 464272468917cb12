import { Command } from "cmdk";
import { Check } from "lucide-react";
import { useState } from "react";
import { MENU_ITEM } from "@/components/ui/popover";
import { useApi } from "@/lib/client/use-api";
import { useFilters } from "@/lib/client/use-filters";
import { fold, holds } from "@/lib/common/text-match";
import { COMMON_EVENTS, NEWER_EVENTS } from "@/lib/model/hook-event-names";

interface Props {
  of: "event" | "tool";
  chosen: string[];
  /** Those on the page, which come first. */
  seen: string[];
  onChoose: (name: string) => void;
}

/** Any name can be typed, as a new client may send one that nothing here knows. */
export default function NameOptions({ of, chosen, seen, onChoose }: Props) {
  const [text, setText] = useState("");
  const [seenOnOpening] = useState(seen);
  const tools = useApi(
    "/api/v1/tools",
    { ...useFilters().params, limit: 1000 },
    { enabled: of === "tool", live: false },
  );
  const known = of === "tool" ? (tools.data?.items.map(({ key }) => key) ?? []) : [...COMMON_EVENTS, ...NEWER_EVENTS];
  const fitting = [...chosen, ...seenOnOpening, ...known].filter((name) => holds(name, fold(text.trim())));
  const label = of === "tool" ? "Find a tool" : "Find an event";
  return (
    <Command label={label} shouldFilter={false}>
      <Command.Input
        autoFocus
        value={text}
        onValueChange={setText}
        placeholder={`${label}…`}
        className="h-9 w-full border-b px-3 outline-none placeholder:text-muted"
      />
      <Command.List className="max-h-72 overflow-y-auto not-empty:p-1">
        {[...new Set([...fitting, text.trim()])].filter(Boolean).map((name) => (
          <Command.Item
            key={name}
            value={name}
            onSelect={() => onChoose(name)}
            className={`${MENU_ITEM} cursor-pointer aria-selected:bg-subtle`}
          >
            {chosen.includes(name) && (
              <Check role="img" aria-label="Chosen" className="size-3.5 shrink-0 text-accent" />
            )}
            <span className="truncate">{fitting.includes(name) ? name : `Exactly “${name}”`}</span>
          </Command.Item>
        ))}
      </Command.List>
    </Command>
  );
}
