import { sumOf } from "@/lib/common/lists";
import type { Fact } from "@/lib/model/fact";
import type { Source } from "@/lib/model/record";
import type { SegmentRows } from "@/lib/model/rows";
import type { SessionState } from "@/lib/model/session";
import { isFailedCall, type StoredSpan } from "@/lib/model/span";
import { addTokens, noTokens, type Tokens } from "@/lib/model/usage";
import { trackCredential } from "../cost/credential";
import { unpricedTokensOf } from "../cost/usage-buckets";
import type { MergedFacts } from "../merge";
import { startsAgent } from "../timeline/agents";
import type { Progress } from "../timeline/progress";
import { activeMsOf, stateOf, type Wait, waitOf } from "./activity";
import { type ReportedTeam, reportedTeamsOf } from "./teams";
import { type Title, titleOf } from "./title";

const COUNTS = [
  "events",
  "prompts",
  "toolCalls",
  "failedToolCalls",
  "subagents",
  "blocks",
  "switches",
  "resumes",
  "compactions",
  "activeMs",
  "unpricedTokens",
] as const;
type Counts = Record<(typeof COUNTS)[number], number>;

/** A session up to the end of some segment. An absent figure is unknown. */
export interface Summary {
  counts: Counts;
  state: SessionState;
  wait?: Wait;
  title?: Title;
  startedAt?: number;
  lastAt?: number;
  /** The time of the last transcript row that a fork copied. */
  copiedThrough?: number;
  branches: string[];
  models: string[];
  sources: Source[];
  permissionModes: string[];
  /** Of its latest requests: `login` for a subscription, or `key`. */
  credential?: string;
  reportedTeams?: ReportedTeam[];
  /** When it was last seen to bypass permissions. */
  bypassedAt?: number;
  tokens?: Tokens;
  costNanos?: number;
  unitemisedNanos?: number;
  estimatedNanos?: number;
}

export const emptySummary = (): Summary => ({
  counts: Object.fromEntries(COUNTS.map((name) => [name, 0])) as Counts,
  state: "idle",
  branches: [],
  models: [],
  sources: [],
  permissionModes: [],
});

/** Older clients do not name their subagents, and a transcript may come without its subagents' files. */
function subagentCount({ agents, calls, facts }: MergedFacts, progress: Progress): number {
  const strays = [...agents.values()].filter(({ runs }) => !runs[0].call).length;
  const unnamed = calls.filter(
    (call) => startsAgent(call) && !call.run && (call.task || progress.ofCall(call) === "ok"),
  ).length;
  const completed = facts.agent.filter((fact) => fact.source === "otlp" && !fact.agentId).length;
  return Math.max(agents.size + Math.max(0, unnamed - strays), completed);
}

function countsOf(merged: MergedFacts, rows: SegmentRows, spans: StoredSpan[], progress: Progress): Counts {
  const applied = rows.switches.filter((row) => row.outcome === "applied");
  return {
    events: sumOf(merged.all, (fact) => (fact.place ? 1 : 0)),
    prompts: merged.turns.list.flatMap((turn) => [turn, ...turn.absorbed]).filter(({ type }) => type === "prompt")
      .length,
    toolCalls: merged.calls.length,
    failedToolCalls: spans.filter(isFailedCall).length,
    subagents: subagentCount(merged, progress),
    blocks: rows.blocks.length,
    switches: applied.filter((row) => row.kind === "switch").length,
    resumes: applied.filter((row) => row.kind === "resume").length,
    compactions: merged.compactions.filter((compaction) => compaction.doneAt !== undefined).length,
    activeMs: activeMsOf(spans),
    unpricedTokens: sumOf(rows.requests, unpricedTokensOf),
  };
}

const union = <Name extends string>(before: Name[], more: (Name | undefined)[]): Name[] =>
  [...new Set([...before, ...more])].filter((value) => value !== undefined);

/** Stays unknown until some amount is known. */
function plus(before: number | undefined, amounts: (number | undefined)[]): number | undefined {
  return amounts.reduce((sum, amount) => (amount === undefined ? sum : (sum ?? 0) + amount), before);
}

/** Commands such as `claude plugin install` fire only a SessionEnd. The telemetry around it gives them no length. */
function loneEndOf(heard: Fact[]): Fact[] | undefined {
  const isChatter = ({ source, kind }: Fact) => source === "otlp" && ["seen", "hook-batch", "hook-run"].includes(kind);
  const rest = heard.filter((fact) => !isChatter(fact));
  return rest.length === 1 && rest[0]?.kind === "end" ? rest : undefined;
}

export interface Derived {
  merged: MergedFacts;
  rows: SegmentRows;
  spans: StoredSpan[];
  progress: Progress;
  /** Claude Code's own totals were compared with the requests. */
  reconciled: boolean;
}

export function summarise(before: Summary, { merged, rows, spans, progress, reconciled }: Derived): Summary {
  const counts = countsOf(merged, rows, spans, progress);
  for (const name of COUNTS) counts[name] += before.counts[name];
  const { requests } = rows;
  const unitemised = requests.filter((request) => request.thread === "unitemised").map((request) => request.costNanos);
  const ranOn = spans.filter((span) => span.status !== "blocked" && span.status !== "open" && span.thread !== "side");
  const heard = merged.all.filter((fact) => fact.source !== "collector");
  const lasting = loneEndOf(heard) ?? heard;
  const startedAt = before.startedAt ?? (lasting[0] ?? merged.all[0])?.at;
  const wait = waitOf(merged, progress);
  return {
    counts,
    state: stateOf(merged, progress, wait),
    wait,
    title: titleOf(merged, before.title),
    startedAt,
    lastAt: (lasting.at(-1) ?? merged.all.at(-1))?.at ?? before.lastAt,
    copiedThrough: before.copiedThrough,
    branches: union(
      before.branches,
      merged.all.map((fact) => (fact.agentId ? undefined : fact.place?.branch)),
    ),
    models: union(
      before.models,
      ranOn.map((span) => (span.thread === "unitemised" ? undefined : span.model)),
    ),
    sources: union(
      before.sources,
      heard.map((fact) => fact.source),
    ).sort(),
    permissionModes: union(
      before.permissionModes,
      heard.map((fact) => fact.place?.permissionMode),
    ),
    credential: trackCredential(merged.facts.row, before.credential)(Infinity),
    reportedTeams: reportedTeamsOf(merged.all, before.reportedTeams ?? [], startedAt),
    bypassedAt: heard.findLast((fact) => fact.place?.permissionMode === "bypassPermissions")?.at ?? before.bypassedAt,
    tokens: requests.length > 0 ? requests.reduce(addTokens, before.tokens ?? noTokens()) : before.tokens,
    costNanos: plus(
      before.costNanos,
      requests.map((request) => request.costNanos),
    ),
    unitemisedNanos: plus(before.unitemisedNanos, reconciled ? [0, ...unitemised] : []),
    estimatedNanos: plus(
      before.estimatedNanos,
      rows.switches.map((row) => (row.counted ? row.estimatedNanos : undefined)),
    ),
  };
}
