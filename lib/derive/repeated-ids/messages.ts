import type { Fact, FactOf } from "@/lib/model/fact";
import { numberedId } from "@/lib/model/repeated-id";
import { promptTokens } from "@/lib/model/usage";

type Row = FactOf<"response">;

/** The rows of one response, as far as they have been read. */
interface Message {
  number: number;
  since: number;
  last: Row;
  calls: string[];
  /** Claude Code has had something new to send since: a result of one of its calls, or a prompt after its end. */
  isAnswered: boolean;
}

/** Whether a row with the id of `message` is of a later request. Results can lie between the rows of one response. */
function isNext({ last, isAnswered }: Message, row: Row): boolean {
  const hasRequestIds = last.requestId !== undefined && row.requestId !== undefined;
  if (hasRequestIds && last.requestId !== row.requestId) return true;
  if (isAnswered && !hasRequestIds && (last.endsTurn || row.endsTurn)) return true;
  // A gateway may give zeros, or an estimate, until the response is complete.
  const [was, is] = [promptTokens(last.tokens), promptTokens(row.tokens)];
  if (was === 0 || was === is) return false;
  if (last.partial && !row.partial) return isAnswered && !hasRequestIds;
  return isAnswered || (is > 0 && row.at > last.at && (!hasRequestIds || last.endsTurn === true));
}

const isOwnRow = (fact: Fact): fact is Row & { messageId: string } =>
  fact.kind === "response" && fact.messageId !== undefined && fact.purpose === undefined;

/** Some of the client's own agents open with copies of the main thread's rows. */
const isCopyOf = ({ since, last }: Message, row: Row): boolean =>
  since === row.at && promptTokens(last.tokens) === promptTokens(row.tokens);

function noteOn(message: Message | undefined, fact: Fact): void {
  if (!message) return;
  if (fact.kind === "call") message.calls.push(fact.toolUseId);
  if (fact.kind === "result") message.isAnswered ||= message.calls.includes(fact.toolUseId);
  if (fact.kind === "prompt" || fact.kind === "refusal") message.isAnswered ||= message.last.endsTurn === true;
}

/** For each row of a message that is not the first with its id: the id, and which use of it that is. */
function laterUses(facts: readonly Fact[]): Map<string, { id: string; number: number }> {
  const uses = new Map<string, number>();
  const latest = new Map<string, Message>();
  const inThread = new Map<string | undefined, Message>();
  const numbers = new Map<string, { id: string; number: number }>();
  for (const fact of facts) {
    if (fact.source !== "transcript") continue;
    if (!isOwnRow(fact)) {
      noteOn(inThread.get(fact.agentId), fact);
      continue;
    }
    const key = `${fact.agentId ?? ""} ${fact.messageId}`;
    let message = latest.get(key);
    if (!message || isNext(message, fact)) {
      const original = fact.agentId ? latest.get(` ${fact.messageId}`) : undefined;
      const isCopy = original !== undefined && isCopyOf(original, fact);
      const number = isCopy ? original.number : (uses.get(fact.messageId) ?? 0) + 1;
      if (!isCopy) uses.set(fact.messageId, number);
      message = { number, since: fact.at, last: fact, calls: [], isAnswered: false };
      latest.set(key, message);
    }
    message.last = fact;
    inThread.set(fact.agentId, message);
    if (message.number > 1) numbers.set(fact.recordId, { id: fact.messageId, number: message.number });
  }
  return numbers;
}

/** A row's calls and its advisor's request follow its message. */
export function withUniqueMessageIds(facts: readonly Fact[]): readonly Fact[] {
  const numbers = laterUses(facts);
  if (numbers.size === 0) return facts;
  return facts.map((fact) => {
    const use = numbers.get(fact.recordId);
    return use && "messageId" in fact && fact.messageId
      ? { ...fact, messageId: numberedId(use.id, use.number) + fact.messageId.slice(use.id.length) }
      : fact;
  });
}
