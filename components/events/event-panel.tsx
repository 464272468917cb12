import { ListTree } from "lucide-react";
import { useMemo } from "react";
import { ButtonLink } from "@/components/ui/button";
import { CopyButton } from "@/components/ui/copy-button";
import { Highlighted } from "@/components/ui/highlight";
import { JsonTree } from "@/components/ui/json-tree";
import { Notice } from "@/components/ui/notice";
import { QueryState } from "@/components/ui/query-state";
import { PanelSection, SidePanel } from "@/components/ui/side-panel";
import { useEventFilters } from "@/lib/client/events/use-event-params";
import { useApi } from "@/lib/client/use-api";
import { useFilters } from "@/lib/client/use-filters";
import { fold } from "@/lib/common/text-match";
import { formatDateTime } from "@/lib/display/format";
import { sessionHref } from "@/lib/display/links";
import type { EventDetail } from "@/lib/model/api/events";
import { EventHooks } from "./event-hooks";
import { UNNAMED } from "./event-table";

function Detail({ event, tool, sessionId, spanId, payload, metadataOnly, hooks, hasSettings }: EventDetail) {
  const { hrefWith } = useFilters();
  const needle = fold(useEventFilters()[0].q ?? "");
  const json = useMemo(() => JSON.stringify(payload, null, 2), [payload]);
  return (
    <>
      <div className="flex flex-wrap gap-2">
        {payload && <CopyButton showLabel label="Copy as JSON" text={json} />}
        <ButtonLink icon={ListTree} href={sessionHref(sessionId, spanId)}>
          Show on the timeline
        </ButtonLink>
        <ButtonLink variant="ghost" href={hrefWith("/events/fields", { event, tool })}>
          All fields of this event
        </ButtonLink>
      </div>
      <PanelSection title="Hooks">
        <EventHooks hooks={hooks} hasSettings={hasSettings} />
      </PanelSection>
      <PanelSection title="Payload">
        {metadataOnly && (
          <Notice>Only metadata was recorded. A hook got more fields than these, and their text.</Notice>
        )}
        {payload ? (
          <JsonTree
            value={payload}
            highlight={(text) => (needle ? <Highlighted text={text} needle={needle} /> : text)}
          />
        ) : (
          <Notice>The content of this event has expired.</Notice>
        )}
      </PanelSection>
    </>
  );
}

export function EventPanel({ id, eventId, onClose }: { id: string; eventId: string; onClose: () => void }) {
  const query = useApi("/api/v1/sessions/{id}/events/{eventId}", { id, eventId }, { keepPrevious: false });
  const { data } = query;
  const version = data?.clientVersion && `Claude Code ${data.clientVersion}`;
  return (
    <SidePanel
      keepFocus
      title={data ? [data.event ?? UNNAMED, data.tool].filter(Boolean).join(" · ") : "Event"}
      subtitle={data && [formatDateTime(data.at), version, data.sessionTitle].filter(Boolean).join(" · ")}
      onClose={onClose}
    >
      <QueryState query={query} className="flex flex-col gap-4">
        {(detail) => <Detail key={`${id} ${eventId}`} {...detail} />}
      </QueryState>
    </SidePanel>
  );
}
