import type { BlockKind, Decider } from "@/lib/model/block";
import { addTokens, noTokens, promptTokens, type Tokens, writtenTokens } from "@/lib/model/usage";
import type { Blocked, Run } from "./scenario";

interface TrueBlock {
  kind: BlockKind;
  by: Decider;
  toolUseId: string | null;
  tool: string | null;
  reasonContains: string | null;
}

interface TrueSwitch {
  from: string;
  to: string;
  source: string;
  outcome: "applied" | "blocked";
  /** Claude Code's estimate is this times the cache-write price of `to`. */
  contextTokens: number;
  writtenTokens: number | null;
}

/** The script sees only what reaches it, so it knows each start and end as the two times that it lies between. */
export interface Bounds {
  startedAfter: number;
  startedBy?: number;
  endedAfter?: number;
  endedBy?: number;
}

export interface TrueTurn extends Bounds {
  type: "prompt" | "command" | "notification";
  mode?: Run["mode"];
  /** What the person typed. */
  text?: string;
  status: "open" | "ok" | "failed" | "interrupted" | "blocked";
  /** Messages that were typed while it ran, and that it answered. */
  typed: string[];
}

export interface TrueCall extends Bounds {
  id: string;
  tool: string;
  /** Its skill or subagent type. */
  detail?: string;
  /** An index into the session's turns. A subagent's work belongs to the turn that started it. */
  turn: number;
  /** The call that started the subagent in which this one ran. */
  parent?: string;
  /** The outcome of the work itself, also in the background. `abandoned` work was running when the client exited. */
  status: "open" | "ok" | "failed" | "blocked" | "interrupted" | "abandoned";
  blockedBy?: Decider;
  background?: true;
  startedSubagent?: true;
  /** When a person was about to answer its permission prompt. */
  answeredAt?: number;
}

export interface TrueRequest extends Pick<TrueCall, "id" | "turn" | "parent"> {
  purpose: "main" | "subagent" | "title" | "check" | "compaction";
  model: string;
  tokens: Tokens;
}

/** What happened in a session, as the script and the mock API know it. Nothing here is read from a collector. */
export class SessionTruth {
  prompts = 0;
  toolCalls = 0;
  failedToolCalls = 0;
  subagents = 0;
  tokens = noTokens();
  readonly turns: TrueTurn[] = [];
  readonly calls: TrueCall[] = [];
  readonly requests: TrueRequest[] = [];
  readonly blocks: TrueBlock[] = [];
  readonly switches: TrueSwitch[] = [];
  readonly forkOf?: string;
  /** The model of the last response that a fork copied, or of a later switch that it copied and goes on with. */
  readonly inheritedModel?: string;
  /** Of the client that runs it now. */
  mode?: Run["mode"];
  #contextTokens = 0;
  #unsettled?: TrueSwitch;

  constructor(
    readonly id: string,
    public model: string,
    parent?: SessionTruth,
  ) {
    this.forkOf = parent?.id;
    if (!parent) return;
    this.#contextTokens = parent.#contextTokens;
    const last = parent.switches.findLast(({ outcome }) => outcome === "applied");
    const keepsSwitch = last?.to === model && ["command", "sdk"].includes(last.source);
    const answeredOn = parent.requests.findLast(({ purpose }) => purpose === "main")?.model ?? parent.inheritedModel;
    this.inheritedModel = keepsSwitch ? model : answeredOn;
  }

  block(kind: BlockKind, { by, reason }: Blocked, call?: { id: string; name: string }) {
    this.blocks.push({
      kind,
      by,
      toolUseId: call?.id ?? null,
      tool: call?.name ?? null,
      reasonContains: reason ?? null,
    });
  }

  switchTo(to: string, source: string, blocked?: Blocked) {
    const outcome = blocked ? "blocked" : "applied";
    const contextTokens = this.#contextTokens;
    const entry: TrueSwitch = { from: this.model, to, source, outcome, contextTokens, writtenTokens: null };
    this.switches.push(entry);
    if (blocked) return this.block("model_switch", blocked);
    this.model = to;
    this.#unsettled = entry;
  }

  /** Without a text it is a notification's. */
  openTurn(startedAfter: number, text?: string): TrueTurn {
    const type = text === undefined ? "notification" : text.startsWith("/") ? "command" : "prompt";
    if (type === "prompt") this.prompts++;
    const turn: TrueTurn = { type, mode: this.mode, text, status: "open", typed: [], startedAfter };
    this.turns.push(turn);
    return turn;
  }

  /** All that has ended is over by now. Background work may lag behind the script until the client exits. */
  closeBounds({ exited }: { exited: boolean }) {
    const calls = this.calls.filter(({ background, parent }) => exited || !(background || parent));
    for (const bounds of [...this.turns, ...calls]) {
      if (bounds.status === "open" && !exited) continue;
      bounds.startedBy ??= Date.now();
      bounds.endedBy ??= Date.now();
    }
  }

  endCall(call: TrueCall, status: TrueCall["status"]) {
    if (call.status !== "open") return;
    call.status = status;
    if (status === "failed") this.failedToolCalls++;
  }

  served(request: TrueRequest) {
    const { tokens, purpose } = request;
    this.requests.push(request);
    this.tokens = addTokens(this.tokens, tokens);
    if (purpose !== "main") return;
    this.#contextTokens = promptTokens(tokens) + tokens.output;
    if (this.#unsettled) this.#unsettled.writtenTokens = writtenTokens(tokens);
    this.#unsettled = undefined;
  }
}
