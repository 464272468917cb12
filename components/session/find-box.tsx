import { ChevronDown, ChevronUp, Search } from "lucide-react";
import { type KeyboardEvent, useRef } from "react";
import { Kbd } from "@/components/ui/badge";
import { IconButton } from "@/components/ui/button";
import { useHotkeys } from "@/lib/client/use-hotkeys";
import { useHydrated } from "@/lib/client/use-hydrated";
import { MAX_QUERY_CHARS } from "@/lib/model/limits";
import type { RowsProps } from "./waterfall/waterfall";

export function FindBox({ timeline: { loadingSession, params, setParams, cursor }, find }: RowsProps) {
  const input = useRef<HTMLInputElement>(null);
  useHotkeys({ "/": () => input.current?.select() });
  const hydrated = useHydrated();
  function onKeyDown(event: KeyboardEvent) {
    if (event.key === "Enter") find.step(event.shiftKey ? -1 : 1);
    if (event.key !== "Escape") return;
    // A search field would also clear itself, and `n` would have nothing to step through.
    event.preventDefault();
    input.current?.blur();
  }
  const { needle, matches, isComplete, hasFailed } = find;
  const position = cursor ? matches.indexOf(cursor) + 1 : 0;
  const total = isComplete ? matches.length : `${matches.length}+`;
  const count = position > 0 ? `${position} of ${total}` : `${total} found`;
  const isLooking = !isComplete && !hasFailed;
  return (
    <div className="flex h-8 min-w-40 max-w-96 flex-1 items-center gap-1 rounded-md border pr-1 pl-2 outline-accent has-[input:focus-visible]:outline-2">
      <Search className="size-3.5 shrink-0 text-muted" />
      <input
        ref={input}
        type="search"
        aria-label="Find in this session"
        placeholder="Find"
        readOnly={!hydrated}
        maxLength={MAX_QUERY_CHARS}
        value={params.find}
        className="w-0 flex-1 pl-0.5 outline-none placeholder:text-muted"
        onChange={(event) => setParams({ find: event.target.value })}
        onKeyDown={onKeyDown}
      />
      <output aria-busy={needle !== "" && isLooking} className="whitespace-nowrap text-muted text-xs tabular-nums">
        {needle && !loadingSession && (isLooking && matches.length === 0 ? "Finding…" : count)}
      </output>
      {needle ? (
        <>
          <IconButton size="sm" icon={ChevronUp} label="Previous match" onClick={() => find.step(-1)} />
          <IconButton size="sm" icon={ChevronDown} label="Next match" onClick={() => find.step(1)} />
        </>
      ) : (
        <Kbd>/</Kbd>
      )}
    </div>
  );
}
