import { Layers } from "lucide-react";
import { parseAsString, parseAsStringLiteral, useQueryStates } from "nuqs";
import { LoadMore } from "@/components/table/load-more";
import { EmptyState } from "@/components/ui/empty-state";
import { QueryState } from "@/components/ui/query-state";
import { Select } from "@/components/ui/select";
import { Tabs } from "@/components/ui/tabs";
import type { Timeline } from "@/lib/client/timeline/use-timeline";
import { useApi, useCursorList } from "@/lib/client/use-api";
import { formatExact, optionsOf } from "@/lib/display/format";
import { ContextChart } from "./context-chart";
import { ContextItems } from "./context-items";

const RANKINGS = optionsOf({ last: "In the last request", ever: "Costliest overall" });

const PARAMS = {
  thread: parseAsString.withDefault("main"),
  scope: parseAsStringLiteral(["last", "ever"] as const).withDefault("last"),
};

const NO_COUNTS = (
  <EmptyState icon={Layers} title="No token counts">
    The context is known from the requests in a transcript or in telemetry. This session has none of its own.
  </EmptyState>
);

/** What filled a thread's context, and what carrying it cost. */
export default function ContextView({ timeline }: { timeline: Timeline }) {
  const { sessionId: id, tree, goTo } = timeline;
  const [{ thread, scope }, setView] = useQueryStates(PARAMS);
  const history = useApi("/api/v1/sessions/{id}/context/history", { id, thread });
  const sort = scope === "last" ? "tokens" : "cost";
  const items = useCursorList("/api/v1/sessions/{id}/context", { id, thread, scope, sort, limit: 50 });
  const open = (spanId: string | null) => goTo(tree.byId.get(spanId ?? ""), true);
  return (
    <QueryState
      query={history}
      isEmpty={({ threads }) => threads.every(({ requests }) => requests === 0)}
      empty={NO_COUNTS}
      className="absolute inset-0 overflow-y-auto"
    >
      {({ threads, requests }) => (
        <>
          <div className="flex flex-col gap-2 p-4">
            <div className="flex flex-wrap items-center justify-between gap-2">
              <h2 className="font-semibold">{formatExact(requests.at(-1)?.tokens)} tokens in the last request</h2>
              {threads.length > 1 && (
                <Select
                  aria-label="Thread"
                  className="max-w-72"
                  options={threads.map(({ id: value, name: label }) => ({ value, label }))}
                  value={thread}
                  onChange={(value) => setView({ thread: value })}
                />
              )}
            </div>
            <ContextChart requests={requests} onSelect={open} />
          </div>
          <div className="flex flex-wrap items-center justify-between gap-2 border-t px-4 py-2">
            <Tabs
              label="Items"
              variant="segmented"
              tabs={RANKINGS}
              value={scope}
              onChange={(value) => setView({ scope: value })}
            />
            <p className="text-muted text-xs">≈ marks a size that is estimated from the length of its text.</p>
          </div>
          <QueryState query={items}>
            {(rows) => (
              <ContextItems
                items={rows}
                contextTokens={scope === "last" ? requests.at(-1)?.tokens : undefined}
                onOpen={open}
              />
            )}
          </QueryState>
          <LoadMore query={items} />
        </>
      )}
    </QueryState>
  );
}
