import { sumOf } from "@/lib/common/lists";
import type { Span } from "@/lib/model/span";
import { addTokens, noTokens, type Tokens } from "@/lib/model/usage";
import { EXIT } from "../scenario";
import type { SessionTruth, TrueCall, TrueRequest, TrueTurn } from "../truth";
import type { Differences } from "./differences";
import { costOf } from "./prices";

export const tokensOf = (items: { tokens?: Tokens }[]): Tokens =>
  items.reduce<Tokens>((sum, { tokens = noTokens() }) => addTokens(sum, tokens), noTokens());

export const isSide = ({ purpose }: TrueRequest) => purpose !== "main" && purpose !== "subagent";

const describeTurn = (type: string, text?: string) => (type === "notification" ? type : `${type} ${text}`);

/** A background subagent makes the turn that started it longer. A background command does not. */
function boundsOf(turn: TrueTurn, calls: TrueCall[]): TrueTurn {
  const parts = [turn, ...calls.filter((call) => call.startedSubagent)];
  // One that died with the client may have no known end.
  const ended = parts.filter(({ status }) => status !== "abandoned");
  return {
    ...turn,
    endedAfter: Math.max(...ended.map(({ startedAfter, endedAfter = startedAfter }) => endedAfter)),
    endedBy: Math.max(...parts.map(({ endedBy = Infinity }) => endedBy)),
  };
}

function compareTurn(differences: Differences, truth: SessionTruth, turn: TrueTurn, head: Span, spans: Span[]) {
  const index = truth.turns.indexOf(turn);
  const rows = spans.filter((span) => span.turnId === head.id);
  // An interrupt before the first response takes the prompt back in the terminal, and no transcript row says so.
  const isAnswered = truth.requests.some((request) => request.turn === index && request.purpose === "main");
  const isUnmarked =
    turn.status === "interrupted" && turn.mode === "terminal" && !isAnswered && !differences.sources.hooks;
  differences.equal("the status", head.status, isUnmarked ? "unknown" : turn.status);
  differences.equal(
    "what was typed meanwhile",
    rows.filter(({ kind, name }) => kind === "queued" && name === "prompt").map(({ summary }) => summary),
    turn.typed,
  );
  differences.start(head, turn);
  const calls = truth.calls.filter((call) => call.turn === index);
  if (!isUnmarked) differences.end(head, boundsOf(turn, calls));

  // Without telemetry, side requests are known only as the rest of the client's total, which has a row of its own.
  const rests = rows.filter((span) => span.thread === "unitemised");
  const known = truth.requests.filter((request) => differences.sources.telemetry || !isSide(request));
  const requests = known.filter((request) => request.turn === index);
  differences.equal("the usage", head.tokens ?? noTokens(), tokensOf([...requests, ...rests]));
  differences.usd("the cost", head.costUsd, sumOf(requests, costOf) + sumOf(rests, (span) => span.costUsd));
}

function compareRunTime(differences: Differences, call: TrueCall, span: Span) {
  const { startedAfter, startedBy = Infinity, answeredAt, endedAfter = 0, endedBy = Infinity } = call;
  const leastMs = answeredAt ? 0 : Math.max(0, endedAfter - startedBy);
  // A time that is not marked as a bound must leave out the wait for the person.
  const mostMs = endedBy - (span.upperBound ? startedAfter : (answeredAt ?? startedAfter));
  // Background work is timed by its events.
  const lagMs = call.background || span.upperBound ? differences.lagMs : 0;
  differences.within("the run time", span.runMs, leastMs - lagMs, mostMs + lagMs);
}

/** Work that dies with the client is `interrupted` if the client gets to report that, and else has no known end. */
const outcomeOf = ({ status }: TrueCall, span: Span) =>
  status !== "abandoned" ? status : span.durationMs === null ? "unknown" : "interrupted";

function compareCall(differences: Differences, call: TrueCall, span: Span, subagent?: Span) {
  differences.equal("the tool", span.name, call.tool);
  differences.equal("the outcome", span.status, outcomeOf(call, span));
  differences.equal("the blocker", span.blockedBy, call.blockedBy);
  differences.equal("being in the background", span.background, call.background);
  differences.equal("having a subagent", subagent && true, call.startedSubagent);
  differences.start(span, call);
  if (span.status !== "unknown") differences.end(span, call);
  if (call.status === "ok" || call.status === "failed") compareRunTime(differences, call, span);
}

/** Compares a session's timeline with the truth, turn by turn, call by call and response by response. */
export function compareTimeline(differences: Differences, truth: SessionTruth, spans: Span[]) {
  const heads = spans.filter(({ kind }) => kind === "prompt");
  // The command that ends the client fires no hook and is in no transcript.
  const turns = truth.turns.filter(({ text }) => differences.sources.telemetry || text !== EXIT);
  const turnsAgree = differences.list(
    "turn",
    heads.map(({ name, summary }) => describeTurn(name, summary)),
    turns.map(({ type, text }) => describeTurn(type, text)),
  );
  for (const [index, head] of turnsAgree ? heads.entries() : []) {
    compareTurn(differences.about(`turn ${index} (${head.summary})`), truth, turns[index], head, spans);
  }

  const byId = new Map(spans.map((span) => [span.id, span]));
  function comparePlace(here: Differences, { turn, parent }: TrueCall | TrueRequest, span: Span) {
    const shownTurn = heads.findIndex(({ id }) => id === span.turnId);
    if (turnsAgree) here.equal("the turn", shownTurn, turns.indexOf(truth.turns[turn]));
    here.equal("the call that started its subagent", byId.get(span.parentId ?? "")?.parentId, parent);
  }

  for (const call of truth.calls) {
    const here = differences.about(`${call.background ? "background " : ""}${call.tool} call ${call.id}`);
    const span = byId.get(call.id);
    if (!span) {
      here.note("it is missing");
      continue;
    }
    const subagent = spans.find(({ kind, parentId }) => kind === "subagent" && parentId === call.id);
    comparePlace(here, call, span);
    compareCall(here, call, span, subagent);
    if (!subagent) continue;
    const own = truth.requests.filter(({ parent }) => parent === call.id);
    here.equal("its subagent's outcome", subagent.status, outcomeOf(call, span));
    here.equal("its subagent's usage", subagent.tokens ?? noTokens(), tokensOf(own));
  }

  for (const request of truth.requests.filter((request) => !isSide(request))) {
    const here = differences.about(`response ${request.id}`);
    const span = byId.get(request.id);
    if (!here.equal("the usage", span?.tokens, request.tokens) || !span) continue;
    comparePlace(here, request, span);
    here.equal("the thread", span.thread, request.purpose);
    here.usd("the cost", span.costUsd, costOf(request));
  }
}
