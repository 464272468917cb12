import type { Aftermath, AskedBy, BlockKind, Candidate, Decider, Evidence, HookAnswer, HookOutcome } from "./block";
import type { CacheCause, SwitchOutcome, Thread } from "./cache";
import type { Commit, PullRequest } from "./changes";
import type { SettingsSnapshot } from "./collector-event";
import type { CarriedGroup, ContextKind } from "./context";
import type { CostCaveat } from "./cost-caveat";
import type { LimitHit } from "./fact";
import type { Lead } from "./lead";
import type { CallTarget, SpanStatus } from "./span";
import type { CacheTtl, Tokens } from "./usage";

// What derive yields for each table of prisma/schema/derived.prisma, where the columns are described.
// A field is its column's name in camel case, and an absent one is stored as null.

export interface Row {
  at: number;
}

export interface Money {
  inputNanos: number;
  outputNanos: number;
  cacheReadNanos: number;
  cacheWriteNanos: number;
  costNanos: number;
}

export interface OtherTtl {
  ttl: CacheTtl;
  ttlWriteNanos: number;
  ttlGapTokens: number;
  ttlGapNanos: number;
}

export interface RequestRow extends Row, Tokens, Partial<Money>, Partial<OtherTtl> {
  spanId: string;
  thread: Thread;
  credential?: string;
  model: string;
  agentType?: string;
  webSearches: number;
  fast: boolean;
  cause?: CacheCause;
  causeInferred: boolean;
  missCause?: string;
  rewrittenTokens: number;
  avoidableNanos?: number;
  estimatedNanos?: number;
  gapMs?: number;
  caveat?: CostCaveat;
  caveatNanos?: number;
}

export interface UsageBucketRow extends Row, Tokens, Money, Partial<OtherTtl> {
  branch?: string;
  credential?: string;
  model: string;
  agentType?: string;
  cause?: CacheCause;
  requests: number;
  unpricedTokens: number;
  rewrittenTokens: number;
  avoidableNanos: number;
}

/** The part of some requests' prompts that one skill or MCP server made up. */
export interface CarriedShare extends Omit<Tokens, "output"> {
  grouping: CarriedGroup;
  key: string;
  /** Those of which it was the largest new part in its grouping, so that none counts twice. */
  requests: number;
  unpricedTokens: number;
  costNanos: number;
  cacheWriteNanos: number;
  avoidableNanos: number;
  /** Of that, a server's tool results. */
  resultTokens: number;
  resultNanos: number;
}

export interface ContextBucketRow extends Row {
  branch?: string;
  credential?: string;
  model: string;
  promptTokens: number;
  promptNanos?: number;
  kinds: ContextKind[];
  names: (string | null)[];
  labels: (string | null)[];
  items: number[];
  tokens: number[];
  nanos?: number[];
  shares?: CarriedShare[];
  excessTokens: number;
  excessNanos: number;
  rereads: number;
  rereadTokens: number;
  rereadNanos: number;
}

export interface SwitchRow extends Row {
  id: string;
  kind: "switch" | "resume";
  source: string;
  outcome: SwitchOutcome;
  blockedBy?: Decider;
  fromModel?: string;
  toModel?: string;
  requestedModel?: string;
  fromName?: string;
  toName?: string;
  contextTokens?: number;
  warm?: boolean;
  ttl?: CacheTtl;
  pricing?: string;
  idleSeconds?: number;
  estimatedNanos?: number;
  counted: boolean;
  writtenTokens?: number;
  actualNanos?: number;
  extraNanos?: number;
  settledSpanId?: string;
  roundTrip: boolean;
}

export interface BlockRow extends Row {
  id: string;
  spanId: string;
  turnId?: string;
  kind: BlockKind;
  event?: string;
  by: Decider;
  inferred: boolean;
  outage: boolean;
  toolUseId?: string;
  tool?: string;
  model?: string;
  permissionMode?: string;
  summary?: string;
  reason?: string;
  layer?: string;
  rule?: string;
  hook?: string;
  candidates?: Candidate[];
  shape?: string;
  aftermath?: Aftermath;
  nextSpanId?: string;
  leads?: Lead[];
  evidence: Evidence[];
}

export interface ToolCallRow extends Row {
  spanId: string;
  tool?: string;
  mcpServer?: string;
  skill?: string;
  agentType?: string;
  status: SpanStatus;
  blockedBy?: Decider;
  runMs?: number;
  upperBound: boolean;
  background: boolean;
  cwd?: string;
  summary?: string;
  message?: string;
  target?: CallTarget;
  edit?: "create" | "update";
  linesAdded?: number;
  linesRemoved?: number;
  patchRecordId?: string;
}

export interface GitOperationRow extends Row {
  spanId?: string;
  kind: "commit" | "pull_request";
  action: Commit["kind"] | PullRequest["action"];
  sha?: string;
  number?: number;
  url?: string;
  headBranch?: string;
  subject?: string;
}

export interface ApprovalRow extends Row {
  spanId: string;
  tool: string;
  shape: string;
  target?: CallTarget;
  cwd?: string;
  /** `unasked`: a hook or the mode answered in the person's place. */
  outcome: "approved" | "denied" | "unasked" | "unknown";
  askedBy?: AskedBy;
  waitMs?: number;
}

export interface HookRunRow extends Row {
  event: string;
  command?: string;
  tool?: string;
  /**
   * `due`: events that the hook's registration fits, whether or not a source shows its run.
   * `not_run`, `unsure`: such events, where telemetry counts none of the hooks that were due, or only some.
   * `batch`: telemetry's count of all the hooks of an event.
   */
  outcome: HookOutcome | "due" | "not_run" | "unsure" | "batch";
  runs: number;
  totalMs?: number;
  exitCode?: number;
  message?: string;
  rewrote: boolean;
  injected: boolean;
  failedOpen: boolean;
  named: boolean;
  counted: boolean;
  blocked: boolean;
  badAnswer: boolean;
  answer?: HookAnswer;
  summary?: string;
  spanId?: string;
  toolUseId?: string;
}

export interface SnapshotRow extends Row {
  digest?: string;
  hooksDisabled: boolean;
  rejected: boolean;
  hasMods: boolean;
  settings?: SettingsSnapshot;
}

export interface LimitHitRow extends Row, LimitHit {}

export interface SegmentRows {
  requests: RequestRow[];
  usageBuckets: UsageBucketRow[];
  contextBuckets: ContextBucketRow[];
  switches: SwitchRow[];
  blocks: BlockRow[];
  toolCalls: ToolCallRow[];
  gitOperations: GitOperationRow[];
  approvals: ApprovalRow[];
  hookRuns: HookRunRow[];
  snapshots: SnapshotRow[];
  limitHits: LimitHitRow[];
}
