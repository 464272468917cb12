"use client";

import { Inbox } from "lucide-react";
import { Disclosure } from "@/components/session/disclosure";
import { Button, ButtonLink } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { QueryState } from "@/components/ui/query-state";
import { eventsIn, useEventFields } from "@/lib/client/events/use-event-fields";
import { useEventFilters } from "@/lib/client/events/use-event-params";
import { compareText, groupBy } from "@/lib/common/lists";
import { formatCount, plural } from "@/lib/display/format";
import type { EventFields } from "@/lib/model/api/events";
import { withParams } from "@/lib/model/api/url";
import { UNNAMED } from "./event-table";
import { EventsFrame } from "./events-frame";
import { FieldTable, namedIn } from "./field-table";
import { NameFilter } from "./name-filter";

function evidence(group: EventFields): string {
  const versions = namedIn(group);
  const range = [...new Set([versions[0], versions.at(-1)])].join(" to ");
  const unnamed = group.versions.find(({ version }) => version === null)?.events ?? 0;
  if (versions.length === 0) return `${plural(unnamed, "event")} from an unknown version of Claude Code`;
  const named = `${plural(eventsIn(group) - unnamed, "event")} from Claude Code ${range}`;
  return unnamed > 0 ? `${named}, and ${formatCount(unnamed)} from an unknown version` : named;
}

function EventCard({ common, tools }: { common: EventFields; tools: EventFields[] }) {
  const name = common.event ?? UNNAMED;
  const show = (
    <ButtonLink size="sm" href={withParams("/events", { event: common.event, range: "all" })}>
      Show events
    </ButtonLink>
  );
  return (
    <Card flush title={name} description={evidence(common)} actions={show}>
      <FieldTable label={`Fields of ${name}`} group={common} />
      {tools.map((group) => (
        <div key={group.tool} className="border-t px-2 py-1">
          <Disclosure
            startsOpen={tools.length === 1}
            label={
              <span className="wrap-anywhere">
                <span className="text-sm text-text">{group.tool}</span>
                <span className="ml-2 font-normal">{evidence(group)}</span>
              </span>
            }
          >
            <div className="-mx-2">
              <FieldTable label={`Fields of ${name} for ${group.tool}`} group={group} />
            </div>
          </Disclosure>
        </div>
      ))}
    </Card>
  );
}

function EventCards({ groups }: { groups: EventFields[] }) {
  const sorted = groups.toSorted(
    (a, b) => compareText(a.event ?? "", b.event ?? "") || compareText(a.tool ?? "", b.tool ?? ""),
  );
  return Array.from(
    groupBy(sorted, ({ event }) => event ?? ""),
    ([event, [common, ...tools]]) => <EventCard key={event} common={common} tools={tools} />,
  );
}

/** What each event has really carried, in the sessions that the viewer may read. */
export function FieldReference() {
  const [{ event, tool }] = useEventFilters();
  const { query, eventsRead, isReading, readAll } = useEventFields({ event, tool });
  const empty = (
    <Card>
      <EmptyState
        icon={Inbox}
        title={event.length + tool.length > 0 ? "No such event is on record" : "No hook events yet"}
      >
        An event's fields appear here once Claude Code has sent it. Events that were recorded as metadata do not count.
      </EmptyState>
    </Card>
  );
  return (
    <EventsFrame>
      <fieldset aria-label="Filters" className="flex min-w-0 flex-wrap items-center gap-2">
        <NameFilter of="event" rows={query.data} />
        <NameFilter of="tool" rows={query.data} />
        {eventsRead > 0 && (
          <span className="ml-auto text-muted tabular-nums">
            {query.hasNextPage
              ? `From the newest ${plural(eventsRead, "event")}${isReading ? ", reading on…" : "."}`
              : `From all that is on record: ${plural(eventsRead, "event")}.`}
          </span>
        )}
        {query.hasNextPage && !isReading && <Button onClick={readAll}>Read the rest</Button>}
      </fieldset>
      <QueryState query={query} empty={empty} className="flex flex-col gap-3">
        {(groups) => <EventCards groups={groups} />}
      </QueryState>
    </EventsFrame>
  );
}
