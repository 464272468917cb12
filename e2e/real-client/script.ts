import type { IncomingHttpHeaders } from "node:http";
import type { Tokens } from "@/lib/model/usage";
import { Gates } from "./gates";
import { type ContentBlock, type MessagesRequest, newsOf, textOf } from "./messages";
import type { Action, Reply, Step } from "./scenario";
import { type AskedCall, ScriptCalls } from "./script-calls";
import type { SessionTruth, TrueRequest, TrueTurn } from "./truth";

/** What a person can do while Claude works. */
export interface Person {
  type(text: string): Promise<void>;
  interrupt(): Promise<void>;
}

/** What the model has yet to see: a message of the person's or, without a text, a notification. */
interface Input {
  text?: string;
  replies: Reply[];
  at: number;
}

/** The client sends a command's name in a tag, apart from its arguments. */
const traceOf = ({ text = "<task-notification>" }: Input) =>
  text.startsWith("/") ? `<command-name>${text.split(" ")[0]}` : JSON.stringify(text).slice(1, -1);

interface Answer {
  content: ContentBlock[];
  extraTokens?: number;
  served(messageId: string, tokens: Tokens): void;
}

/** The requests that no scenario spells out. */
const SIDE_REPLIES = {
  title: '{"title":"Work on the shop"}',
  check: "OK",
  compaction: "<summary>The user works on the shop.</summary>",
};

function sidePurposeOf(request: MessagesRequest): keyof typeof SIDE_REPLIES | undefined {
  if (!request.tools?.length) return request.output_config?.format ? "title" : "check";
  const asked = textOf(request.messages.findLast(({ role }) => role === "user")?.content);
  return asked.includes("<summary> block") ? "compaction" : undefined;
}

/** What a person types for a step. */
export const inputOf = (step: Step) => step.prompt ?? (step.model ? `/model ${step.model}` : "/compact");

/**
 * Plays the model's side of a scenario, and notes where the client does something else than it declares.
 * A notification or a typed message can reach the model within a turn or open the next. The requests say which.
 */
export class Script {
  readonly sessions = new Map<string, SessionTruth>();
  readonly problems: string[] = [];
  readonly calls = new ScriptCalls(this.problems);
  /** How many turns the model has been asked to answer. */
  turnsAsked = 0;
  person?: Person;
  readonly #gates = new Gates();
  #due: Input[] = [];
  /** The main-thread replies still to serve in this turn. */
  #replies: Reply[] = [];
  #turn?: TrueTurn;

  /** What has yet to happen before the next step, if anything. */
  get awaited(): string | undefined {
    if (this.#replies.length > 0 || this.#turn?.status === "open") return "the end of the turn";
    if (this.#due[0]) return this.#due[0].text ?? "a notification";
    const call = this.calls.unfinished(this.#gates);
    return call && `the end of ${JSON.stringify({ ...call.declared.input, ...call.truth })}`;
  }

  get idle(): boolean {
    return this.awaited === undefined;
  }

  begin(step: Step, session: SessionTruth) {
    const replies = [...(step.replies ?? [])];
    if (step.finish) {
      this.#due.push({ replies, at: Date.now() });
      return void this.#finish(step.finish);
    }
    if (step.prompt && !step.blocked) return void this.#due.push({ text: step.prompt, replies, at: Date.now() });
    if (step.model) session.switchTo(step.model, step.via ?? "command", step.blocked);
    else if (step.blocked) session.block(step.compact ? "compaction" : "prompt", step.blocked);
    if (step.via === "sdk") return;
    const turn = session.openTurn(Date.now(), inputOf(step));
    turn.status = step.prompt ? "blocked" : "ok";
  }

  /** Says what the person answers to a call's permission prompt. In the terminal a refusal ends the turn. */
  answerPrompt({ declared, truth }: AskedCall, refusalEndsTurn: boolean) {
    truth.startedBy = truth.answeredAt = Date.now();
    if (refusalEndsTurn && declared.answer !== "yes") this.#endTurn("interrupted");
    return declared.answer;
  }

  /** Stands for the time that a `work` command takes. */
  async runCommand(gate: string, killed: AbortSignal) {
    const call = this.calls.find(({ declared }) => declared.gate === gate);
    if (!call) throw new Error(`no call waits at ${gate}`);
    call.truth.startedBy ??= Date.now();
    const passed = this.#gates.pass(gate, killed);
    const { input, during } = call.declared;
    if (!input.run_in_background && (await this.#perform(during))) this.#gates.open(gate);
    if (await passed) this.calls.finish(call);
  }

  /** Gives nothing for a request that is never answered. */
  async answer(
    request: MessagesRequest,
    headers: IncomingHttpHeaders,
    cancelled: AbortSignal,
  ): Promise<Answer | undefined> {
    const session = this.sessions.get(String(headers["x-claude-code-session-id"]));
    if (!session) throw new Error("a request names no session of the scenario");
    const side = sidePurposeOf(request);
    const agentId = headers["x-claude-code-agent-id"];
    const starter = agentId && !side ? this.calls.starterOf(String(agentId), request) : undefined;
    this.calls.readResults(request);
    const reply = side ? { text: SIDE_REPLIES[side] } : this.#nextReply(request, session, starter);
    if (reply.gate && !(await this.#gates.pass(reply.gate, cancelled))) return undefined;
    if (!(await this.#perform(reply.during)) || cancelled.aborted) return undefined;

    // The request for a title can overtake the first request of its own turn.
    const isEarly = side === "title" && this.#due.length > 0 && this.#turn?.status !== "open";
    const place = { turn: starter?.truth.turn ?? session.turns.length - (isEarly ? 0 : 1), parent: starter?.truth.id };
    const purpose: TrueRequest["purpose"] = side ?? (starter ? "subagent" : "main");
    const { text, tools = [], stopBlocked, extraTokens } = reply;
    if (stopBlocked) session.block("stop", stopBlocked);
    else if (tools.length === 0 && starter) this.calls.finish(starter);
    else if (tools.length === 0 && !side) this.#endTurn("ok");
    return {
      content: [
        ...(text ? [{ type: "text", text }] : []),
        ...tools.map((call) => this.calls.ask(call, session, place)),
      ],
      extraTokens,
      served: (id, tokens) => session.served({ id, ...place, purpose, model: request.model, tokens }),
    };
  }

  #nextReply(request: MessagesRequest, session: SessionTruth, starter?: AskedCall): Reply {
    const news = newsOf(request);
    const reported = this.calls.readNotifications(news);
    const arrived = starter ? [] : this.#due.filter((input) => news.includes(traceOf(input)));
    if (!starter) {
      this.#enterTurn(session, arrived, reported);
      if (request.model !== session.model) {
        this.problems.push(`expected a request to ${session.model}, got ${request.model}`);
      }
    }
    const reply = (starter?.replies ?? this.#replies).shift();
    if (!reply && reported.length + arrived.length === 0) this.problems.push(`unscripted request: ${news.slice(-200)}`);
    return reply ?? { text: "Noted." };
  }

  #enterTurn(session: SessionTruth, arrived: Input[], reported: AskedCall[]) {
    this.#due = this.#due.filter((input) => !arrived.includes(input));
    this.#replies.push(...arrived.flatMap(({ replies }) => replies));
    const messages = arrived.filter(({ text }) => text !== undefined);
    if (this.#turn?.status !== "open") {
      if (this.#turn) this.#turn.endedBy ??= Date.now();
      const first = messages.shift();
      this.#turn = session.openTurn(first?.at ?? reported[0]?.truth.endedAfter ?? 0, first?.text);
      this.#turn.startedBy = Date.now();
      this.turnsAsked++;
    }
    this.#turn.typed.push(...messages.flatMap(({ text }) => text ?? []));
    session.prompts += messages.length;
  }

  #endTurn(status: "ok" | "interrupted") {
    if (this.#turn) Object.assign(this.#turn, { status, endedAfter: Date.now() });
  }

  async #finish(gate: string) {
    await this.#gates.reached(gate);
    this.#gates.open(gate);
  }

  /** Says whether the work goes on afterwards. */
  async #perform(actions: Action[] = []): Promise<boolean> {
    for (const action of actions) {
      if ("finish" in action) await this.#finish(action.finish);
      else if ("type" in action) {
        this.#due.push({ text: action.type, replies: [], at: Date.now() });
        await this.person?.type(action.type);
      } else {
        this.#endTurn("interrupted");
        for (const call of this.calls.byId.values())
          if (!call.hasResult && !call.truth.parent) this.calls.interrupt(call);
        await this.person?.interrupt();
        return false;
      }
    }
    return true;
  }
}
