import type { BlockKind, Decider } from "@/lib/model/block";
import type { SwitchOutcome } from "@/lib/model/cache";
import type { JsonObject, RecordContext, Source } from "@/lib/model/record";
import type { CacheTtl, Tokens } from "@/lib/model/usage";

export interface Person {
  handle: string;
  email: string;
  machine: string;
  /** Their telemetry names it. Where they send none, the owner has put them in it. */
  team?: string;
  /** `login` is a subscription. */
  credential: "key" | "login";
  /** What this person's machine sends. */
  sources: readonly Source[];
  model: string;
  cacheTtl: CacheTtl;
  permissionMode: string;
  /** Runs Claude Code from scripts, with nobody to ask. */
  headless?: boolean;
  startsAtUtcHour: number;
}

/** A hook's input, a transcript row, the attributes of an OTLP log record or a collector event, just as its source writes it. */
export interface Observation {
  atMs: number;
  source: Source;
  payload: JsonObject;
}

export interface TrueBlock {
  kind: BlockKind;
  by: Decider;
  toolUseId: string | null;
}

export interface TrueSwitch {
  from: string;
  to: string;
  source: string;
  outcome: SwitchOutcome;
  estimatedUsd: number | null;
  writtenTokens: number | null;
}

/** What happened, counted while it was simulated and never read back from the observations. */
export interface Truth {
  prompts: number;
  toolCalls: number;
  failedToolCalls: number;
  subagents: number;
  tokens: Tokens;
  costNanos: number;
  blocks: TrueBlock[];
  switches: TrueSwitch[];
}

export interface DemoSession {
  id: string;
  person: Person;
  context: RecordContext;
  /** In time order. */
  observations: Observation[];
  truth: Truth;
}
