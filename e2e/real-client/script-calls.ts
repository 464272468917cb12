import type { Gates } from "./gates";
import { blocksOf, type ContentBlock, type MessagesRequest, newId, textOf } from "./messages";
import type { Reply, ToolCall } from "./scenario";
import type { SessionTruth, TrueCall } from "./truth";

const LAUNCHED = /(?:running in background with ID|Async agent launched.*?agentId): (\w+)/s;
const NOTIFICATION = /<task-notification>.*?<task-id>(\w+)<\/task-id>.*?<\/task-notification>/gs;

/** A call of the scenario, once the mock has asked for it. */
export interface AskedCall {
  declared: ToolCall;
  truth: TrueCall;
  session: SessionTruth;
  /** What its subagent has yet to answer. */
  replies: Reply[];
  /** The client's id for its work in the background. */
  taskId?: string;
  hasResult?: true;
}

const gatesOf = ({ gate, subagent = [] }: ToolCall): (string | undefined)[] => [
  gate,
  ...subagent.flatMap((reply) => [reply.gate, ...(reply.tools ?? []).flatMap(gatesOf)]),
];

/** Follows each call from the response that asks for it to the request that reports its end. */
export class ScriptCalls {
  readonly byId = new Map<string, AskedCall>();
  readonly #byAgentId = new Map<string, AskedCall>();
  /** A request that got no response is sent again as part of the next. */
  readonly #notifications = new Set<string>();

  constructor(
    private readonly gates: Gates,
    private readonly problems: string[],
  ) {}

  find(holds: (call: AskedCall) => unknown): AskedCall | undefined {
    return [...this.byId.values()].findLast(holds);
  }

  /** The background work that waits at a gate, itself or through its subagent. */
  behind(gate: string): AskedCall | undefined {
    return this.find(({ truth, declared }) => truth.background && gatesOf(declared).includes(gate));
  }

  ask(declared: ToolCall, session: SessionTruth, place: Pick<TrueCall, "turn" | "parent">): ContentBlock {
    const { name, blocked, stops, subagent = [] } = declared;
    const id = newId("toolu");
    const stopped = stops ? this.behind(stops) : undefined;
    const input = stopped ? { task_id: stopped.taskId } : declared.input;
    if (stopped) this.interrupt(stopped);
    const truth: TrueCall = {
      id,
      tool: name,
      detail: (declared.input.skill ?? declared.input.subagent_type) as string | undefined,
      ...place,
      status: blocked ? "blocked" : "open",
      blockedBy: blocked?.by,
      startedAfter: Date.now(),
    };
    this.byId.set(id, { declared, truth, session, replies: [...subagent] });
    session.calls.push(truth);
    session.toolCalls++;
    if (blocked) session.block("tool", blocked, { id, name });
    return { type: "tool_use", id, name, input };
  }

  /** The call whose subagent sent a request. Its first request opens with the call's prompt. */
  starterOf(agentId: string, request: MessagesRequest): AskedCall {
    const opening = textOf(request.messages[0]?.content);
    const call =
      this.#byAgentId.get(agentId) ??
      this.find(({ declared: { subagent, input } }) => subagent && opening.includes(String(input.prompt)));
    if (!call) throw new Error(`no call starts this subagent: ${opening.slice(-200)}`);
    this.#byAgentId.set(agentId, call);
    if (!call.truth.startedSubagent) call.session.subagents++;
    call.truth.startedSubagent = true;
    call.truth.startedBy ??= Date.now();
    // A subagent that has reported is woken again when work that it started ends.
    if (call.truth.status === "ok") Object.assign(call.truth, { status: "open", endedBy: undefined });
    return call;
  }

  /** Its work is done, though the client has yet to say so. */
  finish({ declared, truth, session }: AskedCall) {
    truth.endedAfter = Date.now();
    session.endCall(truth, declared.fails ? "failed" : "ok");
  }

  /** Stopping a subagent stops what it is waiting for. */
  interrupt({ truth, session }: AskedCall) {
    if (truth.status !== "open") return;
    truth.endedAfter = Date.now();
    session.endCall(truth, "interrupted");
    for (const call of this.byId.values()) if (call.truth.parent === truth.id) this.interrupt(call);
  }

  /** The client's exit ends what it still runs. */
  abandon() {
    for (const { truth } of this.byId.values()) {
      if (truth.status === "open") Object.assign(truth, { status: "abandoned", endedAfter: Date.now() });
    }
  }

  /** Background work that has neither reached its gate nor ended. */
  busy(): AskedCall | undefined {
    return this.find((call) => call.truth.background && call.truth.status === "open" && !this.#isAtGate(call));
  }

  /** Background work that has ended, and whose notification nothing holds up. */
  unreported(): AskedCall | undefined {
    const isHeld = (call?: AskedCall): boolean =>
      call !== undefined &&
      (["interrupted", "abandoned"].includes(call.truth.status) ||
        this.#isAtGate(call) ||
        isHeld(this.byId.get(call.truth.parent ?? "")));
    return this.find((call) => call.truth.background && !call.truth.endedBy && !isHeld(call));
  }

  #isAtGate({ declared }: AskedCall): boolean {
    return gatesOf(declared).some((gate) => gate && this.gates.holds(gate));
  }

  /** Gives the calls whose end in the background `text` reports for the first time. */
  readNotifications(text: string): AskedCall[] {
    const calls = [...text.matchAll(NOTIFICATION)].flatMap(([notification, id]) => {
      const call = this.find(({ taskId }) => taskId === id);
      const isNew = call && !this.#notifications.has(notification);
      this.#notifications.add(notification);
      return isNew ? call : [];
    });
    for (const { truth } of calls) if (truth.status !== "open") truth.endedBy ??= Date.now();
    return calls;
  }

  readResults(request: MessagesRequest) {
    for (const { tool_use_id = "", is_error, content } of request.messages.flatMap((m) => blocksOf(m.content))) {
      const call = this.byId.get(tool_use_id);
      if (!call || call.hasResult) continue;
      const { declared, truth, session } = call;
      const text = textOf(content);
      call.hasResult = true;
      truth.startedBy ??= Date.now();
      call.taskId = LAUNCHED.exec(text)?.[1];
      if (call.taskId) {
        truth.background = true;
        continue;
      }
      truth.endedBy = Date.now();
      if (declared.anyOutcome) continue;
      session.endCall(truth, declared.fails ? "failed" : "ok");
      if (Boolean(is_error) !== (truth.status !== "ok") || !text.includes(declared.blocked?.reason ?? "")) {
        const { name, input } = declared;
        this.problems.push(`unexpected result of ${name} ${JSON.stringify(input)}: ${text.slice(0, 300)}`);
      }
    }
  }
}
