import type { Decider } from "@/lib/model/block";
import type { CacheTtl } from "@/lib/model/usage";

/** Who is expected to stop an action, and a part of the reason that the model must then be told. */
export interface Blocked {
  by: Decider;
  reason?: string;
}

/** What happens while a command runs or the model thinks. `finish` opens a gate at which background work waits. */
export type Action = { type: string } | { interrupt: true } | { finish: string };

export interface ToolCall {
  name: string;
  input: Record<string, unknown>;
  fails?: boolean;
  blocked?: Blocked;
  /** The test itself looks at what became of the call. */
  anyOutcome?: boolean;
  /** A hook ends the turn at this call, so the model is not asked again. */
  endsTurn?: boolean;
  /** The replies of the subagent that this call starts. */
  subagent?: Reply[];
  /** The answer to the permission prompt; `wait` leaves it to a hook. */
  answer?: "yes" | "no" | "esc" | "wait";
  /** Where the command waits; see `work`. In the foreground the gate opens by itself, after `during`. */
  gate?: string;
  during?: Action[];
  /** The gate of the background work that this call stops. Its id becomes the input's `task_id`. */
  stops?: string;
}

/** One response of the mock API. */
export interface Reply {
  text?: string;
  tools?: ToolCall[];
  stopBlocked?: Blocked;
  /** Holds a subagent's response until a `finish` names this gate. */
  gate?: string;
  /** Happens before the response is sent. After an interrupt it never is. */
  during?: Action[];
  /** Refuses the request, and each time that the client sends it again, which fails the turn or the subagent. */
  error?: true;
  /** Counts this many more input tokens, to fill the context. */
  extraTokens?: number;
}

/** A prompt with the model's replies, a switch to `model`, a compaction, or the end of background work. */
export interface Step {
  /** Opens this gate between turns. The replies answer the notification. */
  finish?: string;
  prompt?: string;
  replies?: Reply[];
  model?: string;
  /** Switches with the SDK's `set_model` in place of `/model`. */
  via?: "sdk";
  compact?: boolean;
  blocked?: Blocked;
  /** In the terminal, waits afterwards for the screen to show this. */
  shows?: string;
}

/** One process of the client. */
export interface Run {
  mode: "print" | "sdk" | "terminal";
  model: string;
  steps: Step[];
  /** A name for the session; a later run with the same name resumes it. */
  session?: string;
  /** The name of the session that this one is forked from. */
  forkOf?: string;
  permissionMode?: string;
  args?: string[];
}

/** `$CWD` anywhere in a scenario stands for the project's folder, and `$HOME` for the scratch home. */
export interface Scenario {
  about: string;
  /** The project's `.claude/settings.json`. */
  settings?: { promptCacheTtl?: CacheTtl; [key: string]: unknown };
  /** More files, by their path from the project's folder; `../` leads to the scratch home. */
  files?: Record<string, string>;
  /** Signs in with a subscription, of whose 5-hour limit this much is used. An `error` is then that limit's refusal. */
  planPercent?: number;
  runs: Run[];
}

/** Ends each run in the terminal. */
export const EXIT = "/exit";

export const bash = (command: string, rest?: Partial<ToolCall>): ToolCall => ({
  name: "Bash",
  input: { command },
  ...rest,
});

/** A command that runs until its gate opens, and then exits with 0, or with 2 if it `fails`. Allow it with `WORK_RULE`. */
export const work = (gate: string, rest?: Partial<ToolCall>, input?: object): ToolCall => ({
  name: "Bash",
  input: { command: `bash $CWD/work.sh ${gate} ${rest?.fails ? 2 : 0}`, ...input },
  gate,
  ...rest,
});

export const WORK_RULE = "Bash(bash $CWD/work.sh:*)";

export const read = (path: string, rest?: Partial<ToolCall>): ToolCall => ({
  name: "Read",
  input: { file_path: `$CWD/${path}` },
  ...rest,
});

export const write = (path: string, content: string, rest?: Partial<ToolCall>): ToolCall => ({
  name: "Write",
  input: { file_path: `$CWD/${path}`, content },
  ...rest,
});

/** A prompt that the model answers with one call after another, and then a closing text. */
export const turn = (prompt: string, calls: ToolCall[], text: string): Step => ({
  prompt,
  replies: [...calls.map((call) => ({ tools: [call] })), { text }],
});

/** One entry of a settings file's `hooks`. */
export const commandHook = (command: string, { matcher, timeout }: { matcher?: string; timeout?: number } = {}) => ({
  matcher,
  hooks: [{ type: "command", command, timeout }],
});
