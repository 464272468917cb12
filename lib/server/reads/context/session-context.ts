import { groupBy, inPiecesOf } from "@/lib/common/lists";
import { type CarriedItem, replayThread } from "@/lib/derive/context/replay";
import type { ContextHistory, ContextItem, ContextQuery } from "@/lib/model/api/context";
import type { Page } from "@/lib/model/api/page";
import type { ContextStep, ContextTrace } from "@/lib/model/context";
import { contextNameOf } from "@/lib/model/context-names";
import { type StoredSpan, summaryFrom } from "@/lib/model/span";
import { toUsd } from "@/lib/model/usage";
import { columns, type Queryable, sql } from "@/lib/server/db";
import { notFound } from "@/lib/server/http/api-error";
import { unpackJson } from "@/lib/server/store/codec";
import { decodeSpans } from "@/lib/server/store/read-spans";
import { folderOf } from "../changes/calls";
import { rankedPage } from "../ranked-page";

const MAIN = "main";
/** More bars than this are too thin to point at. */
const MOST_CHARTED = 160;

interface SessionTraces {
  /** The main thread comes first, even if it has no request. */
  threads: Map<string, ContextStep[]>;
  spans: Map<ContextStep["span"] | undefined, StoredSpan>;
}

async function readTraces(db: Queryable, sessionId: string): Promise<SessionTraces> {
  const segments = await db.query(sql`
    SELECT ${columns("segments", "spans", "context")} FROM segments
    WHERE session_id = ${sessionId} AND context IS NOT NULL ORDER BY segment`);
  const traces: ContextTrace[] = [{ steps: [] }];
  const spans: SessionTraces["spans"] = new Map();
  for (const segment of segments) {
    const own = await decodeSpans(segment.spans);
    for (const span of own) spans.set(span.id, span);
    for (const trace of segment.context ? await unpackJson<ContextTrace[]>(segment.context) : []) {
      for (const from of trace.steps.flatMap((step) => [step, ...step.added]))
        if (typeof from.span === "number") from.span = own[from.span]?.id;
      traces.push(trace);
    }
  }
  const byThread = groupBy(traces, ({ thread }) => thread ?? MAIN);
  return { spans, threads: new Map(Array.from(byThread, ([id, own]) => [id, own.flatMap(({ steps }) => steps)])) };
}

function stepsOf({ threads }: SessionTraces, thread: string): ContextStep[] {
  const steps = threads.get(thread);
  if (!steps) throw notFound("thread: this session has no subagent with that span id and a counted request.");
  return steps;
}

function itemsOf(traces: SessionTraces, thread: string, query: ContextQuery, folder: string | null): ContextItem[] {
  const steps = stepsOf(traces, thread);
  const isAsked = ({ held, span, from }: CarriedItem) =>
    (held || query.scope === "ever") && (query.span === undefined || [span, steps[from]?.span].includes(query.span));
  const items = replayThread(steps).items.filter(isAsked);
  return items.map((item) => {
    const span = traces.spans.get(item.span);
    // A file or a hook points to the row that it came with, whose words are not about it.
    const isOwnSpan = item.kind !== "file" && item.kind !== "hook" && item.kind !== "skill";
    return {
      kind: item.kind,
      name: contextNameOf(item),
      spanId: span?.id ?? null,
      summary: (isOwnSpan && span && summaryFrom(folder, span)) || null,
      thread,
      tokens: item.tokens,
      estimated: !item.measured,
      usd: item.nanos === undefined ? null : toUsd(Math.round(item.nanos)),
      requests: item.to - item.from + 1,
      held: item.held,
      inherited: item.inherited,
    };
  });
}

const ORDERS: Record<ContextQuery["sort"], (a: ContextItem, b: ContextItem) => number> = {
  tokens: (a, b) => b.tokens - a.tokens,
  cost: (a, b) => (b.usd ?? 0) - (a.usd ?? 0) || b.tokens - a.tokens,
};

/** The things in a session's context. Hooks alone count no tokens, so such a session has none. */
export async function listContextItems(db: Queryable, id: string, query: ContextQuery): Promise<Page<ContextItem>> {
  const { slice } = rankedPage(query);
  const [traces, folder] = await Promise.all([readTraces(db, id), folderOf(db, id)]);
  const items = (query.thread === "all" ? [...traces.threads.keys()] : [query.thread])
    .flatMap((thread) => itemsOf(traces, thread, query, folder))
    .sort(ORDERS[query.sort]);
  return slice(items);
}

export async function getContextHistory(db: Queryable, id: string, thread: string): Promise<ContextHistory> {
  const traces = await readTraces(db, id);
  const steps = stepsOf(traces, thread);
  const { sizes } = replayThread(steps);
  const requests = steps.map(({ span, tokens }, index) => ({
    number: index + 1,
    spanId: traces.spans.get(span)?.id ?? null,
    tokens,
    kinds: sizes[index] ?? {},
  }));
  const peaks = inPiecesOf(Math.ceil(requests.length / MOST_CHARTED) || 1, requests.slice(0, -1)).map((few) =>
    few.reduce((largest, request) => (request.tokens > largest.tokens ? request : largest)),
  );
  const nameOf = (span: StoredSpan | undefined) => [span?.name ?? "Subagent", span?.summary].filter(Boolean).join(": ");
  return {
    threads: Array.from(traces.threads, ([id, own]) => ({
      id,
      name: id === MAIN ? "Main thread" : nameOf(traces.spans.get(id)),
      requests: own.length,
    })),
    requests: [...peaks, ...requests.slice(-1)],
  };
}
