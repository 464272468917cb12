"use client";

import { ArrowUp, Pause, Play } from "lucide-react";
import { useEffect, useRef, useState } from "react";
import { Chip } from "@/components/filters/chip";
import { FilterBar } from "@/components/filters/filter-bar";
import { NoMatches } from "@/components/filters/no-matches";
import { TextFilter } from "@/components/filters/text-filter";
import { useScrolled } from "@/components/table/held-rows";
import { LoadMore } from "@/components/table/load-more";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { NewItems } from "@/components/ui/new-items";
import { QueryState } from "@/components/ui/query-state";
import { SkeletonRows } from "@/components/ui/skeleton";
import { useEventFeed } from "@/lib/client/events/use-event-feed";
import { useEventFilters, useOpenedEvent, useTrial } from "@/lib/client/events/use-event-params";
import { useHotkeys } from "@/lib/client/use-hotkeys";
import { formatDateTime } from "@/lib/display/format";
import { EventPanel } from "./event-panel";
import { EventTable } from "./event-table";
import { EventsFrame } from "./events-frame";
import { HookTrial } from "./hook-trial";
import { NameFilter } from "./name-filter";

const AIMING_MS = 2000;

/** True while the pointer moves towards a row. One that was left there, on the way to a terminal, holds nothing. */
function useAiming() {
  const [isAiming, setAiming] = useState(false);
  const timer = useRef<ReturnType<typeof setTimeout>>(undefined);
  useEffect(() => () => clearTimeout(timer.current), []);
  function onPointerMove() {
    setAiming(true);
    clearTimeout(timer.current);
    timer.current = setTimeout(() => setAiming(false), AIMING_MS);
  }
  return [isAiming, { onPointerMove, onPointerLeave: () => setAiming(false) }] as const;
}

export function EventFeed() {
  const [filters, setFilters] = useEventFilters();
  const [{ onlyFiring }, setTrial] = useTrial();
  const [{ inSession, open }, setOpened] = useOpenedEvent();
  const [paused, setPaused] = useState(false);
  const [isAiming, pointer] = useAiming();
  const feed = useEventFeed(useScrolled() || paused || isAiming || open !== null);
  const { query, older, oldestAt } = feed;
  useHotkeys({ p: () => setPaused(!paused) });

  const titleOf = (id: string) => query.data?.find(({ sessionId }) => sessionId === id)?.sessionTitle ?? id;
  const isNarrowed = onlyFiring || Object.values(filters).some((value) => value?.length);
  function clear() {
    setFilters(null);
    setTrial({ onlyFiring: null });
  }
  function release() {
    feed.takeArrivals();
    window.scrollTo({ top: 0 });
  }
  const empty = older.hasNextPage ? (
    <p className="px-4 py-8 text-center text-muted">None so far.</p>
  ) : (
    <NoMatches things="hook events" onClear={isNarrowed ? clear : undefined}>
      Run <code>hookscope install</code> and use Claude Code: each event appears here as it fires. Imported transcripts
      hold no hook events.
    </NoMatches>
  );
  const isSifting = older.hasNextPage && (filters.q || onlyFiring);

  return (
    <EventsFrame
      actions={
        <Button
          icon={paused ? Play : Pause}
          variant={paused ? "primary" : "secondary"}
          onClick={() => setPaused(!paused)}
        >
          {paused ? "Resume" : "Pause"}
        </Button>
      }
    >
      <FilterBar>
        <NameFilter of="event" rows={query.data} />
        <NameFilter of="tool" rows={query.data} />
        <Chip
          name="Session"
          value={filters.session.map(titleOf).join(", ") || null}
          onRemove={() => setFilters({ session: null })}
        />
        <TextFilter
          label="Text in the payload"
          value={filters.q}
          onChange={(q) => setFilters({ q }, { history: "replace" })}
        />
      </FilterBar>
      <HookTrial rows={query.data} mistakes={feed.mistakes} />
      <Card flush footer={isSifting && oldestAt && `Looked at the events back to ${formatDateTime(oldestAt)}.`}>
        <div {...pointer}>
          <div className="sticky top-16 z-10 flex h-0 justify-center md:top-3">
            <NewItems {...feed.held} icon={ArrowUp} className="mt-1" onClick={release} />
          </div>
          <QueryState query={query} skeleton={<SkeletonRows rows={12} />} empty={empty}>
            {(rows) => <EventTable rows={rows} />}
          </QueryState>
        </div>
        <LoadMore query={older} />
      </Card>
      {inSession && open && <EventPanel id={inSession} eventId={open} onClose={() => setOpened(null)} />}
    </EventsFrame>
  );
}
