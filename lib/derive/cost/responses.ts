import { byTime, firstOf, groupBy, type Some } from "@/lib/common/lists";
import type { Thread } from "@/lib/model/cache";
import type { Decline, FactOf } from "@/lib/model/fact";
import { promptTokens, type Tokens, writtenTokens } from "@/lib/model/usage";
import { isRegional } from "@/lib/pricing";
import { type Agent, runAt } from "../timeline/agents";
import type { Turn, Turns } from "../timeline/turns";

type ResponseFact = FactOf<"response">;

/** One API request and its answer, however many rows and sources repeat it. */
export interface Response {
  id: string;
  /** When the answer began to arrive. */
  at: number;
  /** Only OTLP knows when the request left. */
  sentAt?: number;
  endAt: number;
  model: string;
  tokens: Tokens;
  iterations?: Tokens[];
  fallbackFrom?: string;
  declined?: Decline;
  /** No source has its final counts. */
  partial: boolean;
  /** No source has counts that make sense. */
  unreadable: boolean;
  webSearches: number;
  fast: boolean;
  geo?: string;
  thread: Thread;
  purpose?: ResponseFact["purpose"];
  agentId?: string;
  agentType?: string;
  turn?: Turn;
  missCause?: string;
  endsTurn: boolean;
  summary?: string;
  facts: Some<ResponseFact>;
}

/** The conversation as the model last saw it. The response's own counts add up all its iterations. */
export const lastPromptOf = ({ iterations, tokens }: Response): Tokens => iterations?.at(-1) ?? tokens;

/** Gateways and cloud providers may send no request id. The size of the prompt then tells one request from the next. */
const promptSizeOf = ({ tokens }: ResponseFact): string =>
  `${tokens.input} ${tokens.cacheRead} ${writtenTokens(tokens)}`;

const isEmptyRefusal = ({ declined, tokens }: Pick<ResponseFact, "declined" | "tokens">): boolean =>
  declined !== undefined && tokens.output === 0;

/** The output count grows from row to row, so the largest is the final one. OTLP, which comes last, wins a tie. */
function finalOf(reports: Some<ResponseFact>): ResponseFact {
  const outputOf = (report: ResponseFact) => (isUnreadable(report) ? -1 : report.tokens.output);
  return reports.reduce((best, next) => (outputOf(next) >= outputOf(best) ? next : best));
}

/** A gateway that does not count gives zeros. */
const isUnreadable = ({ unreadable, tokens }: ResponseFact): boolean =>
  unreadable ?? promptTokens(tokens) + tokens.output === 0;

/** Whether a log may be of the same request as transcript rows with a prompt of its size. */
function mayJoin(log: ResponseFact, rows: Some<ResponseFact>): boolean {
  // No transcript holds a compaction's request, which can be as large as one that it does hold.
  if (log.purpose === "compaction") return false;
  // A refusal before any output leaves no row, and the next try has a prompt of the same size.
  if (isEmptyRefusal(log) !== isEmptyRefusal(finalOf(rows))) return false;
  const hasLog = rows.some((row) => !row.messageId);
  return !hasLog && !(log.requestId && rows[0].requestId);
}

function takeMatch(log: ResponseFact, waiting: Some<ResponseFact>[] = []): Some<ResponseFact> | undefined {
  const index = waiting.findIndex((rows) => mayJoin(log, rows));
  return index < 0 ? undefined : waiting.splice(index, 1)[0];
}

function joinSources(reports: readonly ResponseFact[]): Some<ResponseFact>[] {
  const messages = [...groupBy(reports, (report) => report.messageId).values()];
  const logs = reports.filter((report) => !report.messageId);
  if (logs.length === 0) return messages;
  const byRequest = groupBy(messages, (rows) => firstOf(rows, (row) => row.requestId));
  const bySize = groupBy(messages, (rows) => promptSizeOf(finalOf(rows)));
  const alone: Some<ResponseFact>[] = [];
  for (const repeats of groupBy(logs, (log) => log.requestId ?? log.recordId).values()) {
    const [log] = repeats;
    const rows = byRequest.get(log.requestId ?? "")?.[0] ?? takeMatch(log, bySize.get(promptSizeOf(log)));
    if (rows) rows.push(...repeats);
    else alone.push(repeats);
  }
  return [...messages, ...alone];
}

function finalTokens({ tokens, split }: ResponseFact, reports: Some<ResponseFact>): Tokens {
  const parts = split ? undefined : reports.findLast((report) => report.split)?.tokens;
  if (!parts) return tokens;
  const written = Math.max(writtenTokens(tokens), writtenTokens(parts));
  return { ...tokens, cacheWrite5m: written - parts.cacheWrite1h, cacheWrite1h: parts.cacheWrite1h };
}

function threadOf({ purpose, agentId }: ResponseFact, agent: Agent | undefined): Thread {
  if (purpose) return purpose === "subagent" ? "subagent" : "side";
  if (agentId) return agent ? "subagent" : "side";
  return "main";
}

function mergeResponse(facts: Some<ResponseFact>, agents: Map<string, Agent>, turns: Turns): Response {
  const [first] = facts;
  const log = facts.find((fact) => fact.durationMs !== undefined);
  const agentId = firstOf(facts, (fact) => fact.agentId);
  const agent = agents.get(agentId ?? "");
  const final = finalOf(facts);
  const declines = facts.flatMap((fact) => fact.declined ?? []);
  const declined = declines.find(({ category }) => category !== undefined) ?? declines[0];
  // It adds nothing to the conversation, and the request after it is the one that settles a switch.
  const isTurnedAway = isEmptyRefusal({ declined, tokens: final.tokens });
  const thread = isTurnedAway ? "side" : threadOf(first, agent);
  const purpose = isTurnedAway ? "declined" : firstOf(facts, (fact) => fact.purpose);
  // Rows that were written before a fallback still name the model that declined.
  const { model, fallbackFrom } = facts.find((fact) => fact.fallbackFrom) ?? first;
  return {
    id: first.messageId ?? first.requestId ?? `request-${first.recordId}`,
    at: first.at,
    sentAt: log && Math.min(first.at, log.at - (log.durationMs ?? 0)),
    endAt: facts.reduce((latest, fact) => Math.max(latest, fact.at), first.at),
    model,
    fallbackFrom,
    declined,
    tokens: finalTokens(final, facts),
    iterations: facts.findLast((fact) => fact.iterations)?.iterations,
    partial: facts.every((fact) => fact.partial),
    unreadable: isUnreadable(final),
    webSearches: facts.reduce((most, fact) => Math.max(most, fact.webSearches ?? 0), 0),
    fast: facts.some((fact) => fact.fast),
    // Telemetry has the id that was asked for, and a transcript the plain name in the answer.
    geo: facts.some((fact) => isRegional(fact.model)) ? "regional" : firstOf(facts, (fact) => fact.geo),
    thread,
    purpose: thread === "main" ? undefined : purpose,
    agentId,
    agentType:
      thread === "subagent" ? (agent?.type ?? firstOf(facts, (fact) => fact.agentType) ?? "unknown") : undefined,
    turn: runAt(agent, first.at)?.turn ?? turns.of({ at: first.at, promptId: firstOf(facts, (fact) => fact.promptId) }),
    missCause: firstOf(facts.toReversed(), (fact) => fact.missCause),
    endsTurn: facts.some((fact) => fact.endsTurn),
    summary: firstOf(facts, (fact) => fact.text?.summary),
    facts,
  };
}

export function responsesOf(reports: readonly ResponseFact[], agents: Map<string, Agent>, turns: Turns): Response[] {
  return joinSources(reports)
    .map((facts) => mergeResponse(facts, agents, turns))
    .sort(byTime);
}
