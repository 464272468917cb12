import type { Approver, BlockKind, Decider, HookOutcome } from "./block";
import type { GitOperation, PullRequest, ReportedEdit } from "./changes";
import type { SettingsSnapshot } from "./collector-event";
import type { ContextKind } from "./context";
import type { InventoryLog } from "./inventory";
import type { RecordContext, Source } from "./record";
import type { CallTarget } from "./span";
import type { CacheTtl, Tokens } from "./usage";

/** As much of a call's output as shows whether it printed a file. */
export interface OutputExcerpt {
  start: string;
  /** The files that the lines after `start` say they come from. Absent where `start` is all. */
  files?: string[];
  moreFiles?: true;
  /** Somewhere it holds a masked secret. */
  masked?: true;
}

/** A kind of failure that the sandbox can cause. */
export type SystemError = "violation" | "refused" | "unreachable";

/** All of a fact that is content. It is stored apart, so that it can expire while the figures stay. */
export interface FactText {
  summary?: string;
  /** A prompt, an error or a reason, in full. */
  body?: string;
  target?: CallTarget;
  /** The start of a script that a call writes. */
  script?: string;
  /** The files that an MCP tool is given in a list. */
  paths?: string[];
  output?: OutputExcerpt;
  /** The command of the hook that the fact is about. */
  hook?: string;
  settings?: SettingsSnapshot;
  /** The path or hook command of each of the fact's `adds`. */
  labels?: (string | null)[];
}

/** Text that a transcript row put into the model's context, by its length. */
export interface Addition {
  kind: ContextKind;
  chars: number;
  name?: string;
  /** The call that it belongs to. */
  toolUseId?: string;
  /** Of a file that was read, to tell when it is read again unchanged. */
  digest?: number;
  /** The API's own count, for thinking. */
  tokens?: number;
}

export interface FactPlace extends RecordContext {
  cwd?: string;
  version?: string;
  permissionMode?: string;
  /** Telemetry's `team` resource attribute. */
  team?: string;
}

/** What a record says of all its facts. */
export interface FactOrigin {
  recordId: string;
  at: number;
  source: Source;
  promptId?: string;
  agentId?: string;
  /** On a record's first fact only. */
  place?: FactPlace;
  /** The message id, else the row's id. A fork's copy of this fact shares it with the original. */
  transcriptId?: string;
  /** On a transcript row that can open a turn: the row that it continues from, or "" for none. */
  follows?: string;
}

export interface Denial {
  /** `unknown` where this source cannot tell. */
  by: Decider;
  /** How the source shows it: a structured field, the start of a message, or a field known to mislead. */
  basis: "field" | "message" | "hint";
  marker: string;
  outage?: true;
  /** The tool refused by itself, after the call had been recorded as permitted. */
  late?: true;
  layer?: string;
  /** The event on which a hook or a mod denied it, where the source shows that. */
  event?: string;
}

/** A `message` is from another session, a teammate or a channel. */
export type PromptType = "prompt" | "command" | "notification" | "message";

/** How work in the background ended. */
export type TaskOutcome = "ok" | "failed" | "interrupted";

export interface Usage {
  tokens: Tokens;
  webSearches?: number;
}

/** The API's safeguards declined a request. */
export interface Decline {
  /** Null where the API named none, and absent where the source does not say. */
  category?: string | null;
  requestId?: string;
  /** Another model took over within the same request. */
  fellBack?: true;
}

/** The plan's limit at which a request was refused, as far as the row says. */
export interface LimitHit {
  windowName?: string;
  resetsAt?: number;
}

export type Statement = { text?: FactText; adds?: Addition[] } & (
  | {
      kind: "start";
      origin: string;
      model?: string;
      contextTokens?: number;
      idleSeconds?: number;
      cacheExpired?: boolean;
      estimatedUsd?: number;
    }
  | { kind: "settings" }
  | {
      kind: "switch";
      phase: "pre" | "post";
      from?: string;
      to?: string;
      requested?: string;
      origin: string;
      contextTokens?: number;
      warm?: boolean;
      ttl?: CacheTtl;
      estimatedUsd?: number;
      pricing?: string;
    }
  /** OTLP cannot tell a task notification from a prompt, and leaves `type` out. */
  | {
      kind: "prompt";
      type?: PromptType;
      digest?: number;
      /** Its length by a hook or telemetry, for a session with no transcript. */
      chars?: number;
      blocked?: true;
      midTurn?: true;
      /** Typed at an idle prompt, so it never waited in the queue. */
      typed?: true;
      /** A command that stands for an SDK host's request. Only the transcript has it, under the next prompt's id. */
      byHost?: true;
      /** A notification that is only written down. It opens no turn, though telemetry reports it as a prompt. */
      unanswered?: true;
    }
  | ({
      kind: "response";
      messageId?: string;
      requestId?: string;
      model: string;
      /** The source gives the 5-minute and 1-hour parts of the write. */
      split?: true;
      fast?: true;
      geo?: string;
      /** Absent for the main thread. A `check` is a side request that Claude Code's own totals leave out. */
      purpose?: "subagent" | "compaction" | "check" | "side" | "advisor" | "declined";
      /** The prompts that `tokens` add up, where the model ran more than once, as around an advisor's call. */
      iterations?: Tokens[];
      /** The model that declined before `model` took over. */
      fallbackFrom?: string;
      declined?: Decline;
      /** Written while the response was streaming, so the counts may not be final. */
      partial?: true;
      /** A count is negative, absurd or no number. */
      unreadable?: true;
      /** Claude Code's own price for the request. */
      reportedUsd?: number;
      agentType?: string;
      durationMs?: number;
      missCause?: string;
      endsTurn?: true;
      /** Its text ends by putting a question to the person. */
      asks?: true;
      /** Set on a fork's copy: the session that made the request. */
      madeIn?: string;
    } & Usage)
  | { kind: "call"; toolUseId: string; tool: string; detail?: string; messageId?: string; unsandboxed?: true }
  | { kind: "permission"; tool: string }
  | {
      kind: "agent";
      phase: "start" | "stop";
      agentType?: string;
      toolUseId?: string;
      afterBlock?: true;
      durationMs?: number;
    }
  | {
      kind: "result";
      toolUseId: string;
      tool?: string;
      /** Absent where the source has no error flag, or speaks only of the permission. */
      failed?: boolean;
      /** The call got past every permission check, whatever its output says. */
      permitted?: true;
      /** Only the permission was decided; the call has yet to run. */
      decisionOnly?: true;
      /** The turn was stopped before the call ran. */
      skipped?: true;
      /** It was stopped while it ran. */
      interrupted?: true;
      approvedBy?: Approver;
      /** An ask rule raised the prompt that a person answered. */
      askedByRule?: true;
      /** Whether a command ran in the sandbox, where the source says. */
      sandboxed?: boolean;
      systemError?: SystemError;
      /** The length of what the model was told, by a hook or telemetry. */
      chars?: number;
      denial?: Denial;
      durationMs?: number;
      rewritten?: true;
      edit?: ReportedEdit;
      git?: GitOperation;
      childAgentId?: string;
      /** The call returned, and its work goes on in the background under this id. */
      taskId?: string;
    }
  /** News of work in the background. With no outcome, a call looked at its output. */
  | {
      kind: "task";
      taskId: string;
      toolUseId?: string;
      outcome?: TaskOutcome;
      /** How long before this record it ended, where the source says. */
      lagMs?: number;
    }
  /** A person typed a skill as a slash command. */
  | { kind: "skill"; name?: string }
  | {
      kind: "hook-run";
      event: string;
      outcome: HookOutcome;
      tool?: string;
      toolUseId?: string;
      durationMs?: number;
      exitCode?: number;
      rewrote?: true;
      /** It left the decision to the person. */
      asked?: true;
      /** It asked for the call to be put off. */
      defers?: true;
      injected?: true;
      /** The length of the `additionalContext` in its answer. */
      contextChars?: number;
      /** It failed, and its `onFailure` made Claude Code count that as exit code 2. */
      failedClosed?: true;
      /** It printed an answer that Claude Code cannot use. */
      badAnswer?: true;
      /** The failure of an HTTP or MCP hook, which Claude Code reports without a command. */
      remote?: true;
      /** From a list of several runs, which another row may repeat in more detail. */
      listed?: true;
    }
  | { kind: "hook-batch"; event: string; tool?: string; hooks: number; durationMs?: number }
  /** A source says that something other than a tool call was blocked. */
  | { kind: "refusal"; blocked: BlockKind; by: Decider; marker: string; event?: string }
  /** `keptRows` stay in the context beside the summary. */
  | { kind: "compaction"; phase: "pre" | "done"; trigger?: string; keptRows?: string[] }
  /** `subject` is what a hook's matcher tests. */
  | { kind: "event"; name: string; subject?: string; failed?: true; waiting?: true; model?: string; declined?: Decline }
  | { kind: "interrupt"; byDenial?: true }
  | { kind: "stop"; afterBlock?: true; asks?: true; error?: string; limit?: LimitHit }
  /** A hook put off a call until the session is resumed. */
  | { kind: "deferral"; toolUseId: string }
  /** What the advisor answered within a response. */
  | { kind: "advice"; messageId: string; askedId?: string }
  /** A transcript row that is kept but not read. It is in no figure, and has no part in a session's times or origin. */
  | {
      kind: "row";
      name: string;
      shown?: true;
      credential?: string;
      failedMcpServers?: string[];
      pullRequest?: PullRequest;
    }
  | { kind: "title"; chosen?: true }
  /** Claude Code's own running totals, written when its process exits. */
  | { kind: "totals"; models: Record<string, Usage> }
  | { kind: "end"; reason?: string }
  /** Says only that the session was there. `own` rows are never copied into a fork; one that `setsModel` is. */
  | { kind: "seen"; own?: true; setsModel?: true; inventory?: InventoryLog }
);

export type Fact = FactOrigin & Statement;
export type FactKind = Fact["kind"];
export type FactOf<Kind extends FactKind> = Extract<Fact, { kind: Kind }>;
export type StatementOf<Kind extends FactKind> = Extract<Statement, { kind: Kind }>;
