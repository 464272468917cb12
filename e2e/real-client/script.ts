import type { IncomingHttpHeaders } from "node:http";
import type { Tokens } from "@/lib/model/usage";
import { Gates } from "./gates";
import { type ContentBlock, type MessagesRequest, newsOf, textOf } from "./messages";
import type { Action, Reply, Step } from "./scenario";
import { type AskedCall, ScriptCalls } from "./script-calls";
import type { SessionTruth, TrueRequest, TrueTurn } from "./truth";
import { until } from "./until";

/** What a person can do while Claude works. */
export interface Person {
  type(text: string): Promise<void>;
  interrupt(): Promise<void>;
  /** An SDK host's interrupt also stops the subagents in the background. */
  stopsSubagents: boolean;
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
  readonly #gates = new Gates();
  readonly calls = new ScriptCalls(this.#gates, this.problems);
  /** How many turns the model has been asked to answer. */
  turnsAsked = 0;
  person?: Person;
  #due: Input[] = [];
  /** The main-thread replies still to serve in this turn. */
  #replies: Reply[] = [];
  #turn?: TrueTurn;

  /** What has yet to happen before the next step, if anything. */
  get awaited(): string | undefined {
    if (this.#replies.length > 0 || this.#turn?.status === "open") return "the end of the turn";
    if (this.#due[0]) return this.#due[0].text ?? "a notification";
    const call = this.calls.busy() ?? this.calls.unreported();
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

  async answer(
    request: MessagesRequest,
    headers: IncomingHttpHeaders,
    cancelled: AbortSignal,
  ): Promise<Answer | "error" | "none"> {
    const session = this.sessions.get(String(headers["x-claude-code-session-id"]));
    if (!session) throw new Error("a request names no session of the scenario");
    const side = sidePurposeOf(request);
    const agentId = headers["x-claude-code-agent-id"];
    const starter = agentId && !side ? this.calls.starterOf(String(agentId), request) : undefined;
    this.calls.readResults(request);
    // A compaction within a turn takes in what was waiting for the turn's next request.
    if (side === "compaction" && this.#turn?.status === "open") this.#takeIn(request, session);
    const reply = side ? { text: SIDE_REPLIES[side] } : this.#nextReply(request, session, starter);
    if (reply.gate && !(await this.#gates.pass(reply.gate, cancelled))) return "none";
    if (!(await this.#perform(reply.during)) || cancelled.aborted) return "none";
    if (reply.tools?.some(({ stops }) => stops)) await this.#backgroundAtRest();
    if (reply.error) {
      if (starter) this.calls.finish(starter);
      else this.#endTurn("failed");
      return "error";
    }

    // The request for a title can overtake the first request of its own turn.
    const isEarly = side === "title" && this.#due.length > 0 && this.#turn?.status !== "open";
    const place = { turn: starter?.truth.turn ?? session.turns.length - (isEarly ? 0 : 1), parent: starter?.truth.id };
    const purpose: TrueRequest["purpose"] = side ?? (starter ? "subagent" : "main");
    const { text, tools = [], stopBlocked, extraTokens } = reply;
    if (stopBlocked) session.block("stop", stopBlocked);
    else if (tools.length === 0 && starter) this.calls.finish(starter);
    else if ((tools.length === 0 && !side) || tools.some(({ endsTurn }) => endsTurn)) this.#endTurn("ok");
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
    const hasNews = starter ? this.calls.readNotifications(newsOf(request)).length > 0 : this.#takeIn(request, session);
    if (!starter && request.model !== session.model) {
      this.problems.push(`expected a request to ${session.model}, got ${request.model}`);
    }
    const reply = (starter?.replies ?? this.#replies).shift();
    if (reply) return reply;
    if ((starter?.truth ?? this.#turn)?.status === "failed") return { error: true };
    if (!hasNews) this.problems.push(`unscripted request: ${newsOf(request).slice(-200)}`);
    return { text: "Noted." };
  }

  /** Notes the messages and notifications that reach the main thread with a request. Says whether there are any. */
  #takeIn(request: MessagesRequest, session: SessionTruth): boolean {
    const news = newsOf(request);
    const reported = this.calls.readNotifications(news);
    const arrived = this.#due.filter((input) => news.includes(traceOf(input)));
    if (arrived.length + reported.length === 0) return false;
    this.#enterTurn(session, arrived, reported);
    return true;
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

  #endTurn(status: TrueTurn["status"]) {
    if (this.#turn) Object.assign(this.#turn, { status, endedAfter: Date.now() });
  }

  async #finish(gate: string) {
    await this.#gates.reached(gate);
    this.#gates.open(gate);
  }

  /** Whether the client still got a response that crossed a kill, the mock could not know. */
  #backgroundAtRest() {
    return until(
      () => !this.calls.busy(),
      () => "background work does not come to rest",
    );
  }

  async #interrupt() {
    const { stopsSubagents } = this.person ?? {};
    if (stopsSubagents) await this.#backgroundAtRest();
    this.#endTurn("interrupted");
    for (const call of this.calls.byId.values()) {
      if (!call.truth.parent && (!call.hasResult || (stopsSubagents && call.declared.subagent)))
        this.calls.interrupt(call);
    }
    await this.person?.interrupt();
  }

  /** Says whether the work goes on afterwards. */
  async #perform(actions: Action[] = []): Promise<boolean> {
    for (const action of actions) {
      if ("finish" in action) await this.#finish(action.finish);
      else if ("type" in action) {
        this.#due.push({ text: action.type, replies: [], at: Date.now() });
        await this.person?.type(action.type);
      } else {
        await this.#interrupt();
        return false;
      }
    }
    return true;
  }
}
