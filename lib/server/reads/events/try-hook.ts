import { type FiredEvent, firesOn } from "@/lib/derive/blocks/event-hooks";
import type { EventsQuery } from "@/lib/model/api/events";
import { valuesOf } from "@/lib/model/facet";
import { KNOWN_EVENTS } from "@/lib/model/hook-event-names";
import { EVENTS_WITHOUT_MATCHER } from "@/lib/rules/hook-events";
import { hookMistakes, ruleMistake } from "@/lib/rules/mistakes";
import { parseRule } from "@/lib/rules/rule";
import type { Queryable } from "@/lib/server/db";
import { factsOf } from "@/lib/sources";
import { readFolders } from "../sessions/read-folders";
import type { ReadEvent } from "./read-events";

type Trial = Pick<EventsQuery, "event" | "matcher" | "if">;

/** Without its payload, an event has only its name and tool. */
export function firedEventOf({ id, at, event, tool, line }: ReadEvent): FiredEvent {
  const [fact = { kind: "seen", source: "hook", recordId: id, at: at.getTime() }] = line ? factsOf(line) : [];
  return { event: event ?? "", tool, fact };
}

/** For each event, whether a hook with the matcher and `if` would run on it, were it in the project's settings. */
export async function tryHook(db: Queryable, trial: Trial, events: ReadEvent[]): Promise<(boolean | null)[]> {
  const folders = trial.if ? await readFolders(db, new Set(events.map(({ sessionId }) => sessionId))) : undefined;
  return events.map((event) => firesOn(trial, firedEventOf(event), folders?.get(event.sessionId) ?? {}));
}

function conditionMistake(condition: string): string | null {
  const rule = parseRule(condition, "deny", "/");
  return rule ? ruleMistake(rule.tool, "deny") : 'An "if" is one rule, written Tool or Tool(specifier).';
}

export function trialMistakes({ event: chosen, matcher, if: condition }: Trial): string[] {
  const known = valuesOf(chosen).filter((event) => KNOWN_EVENTS.has(event));
  const messages = (known.length > 0 ? known : ["PreToolUse"]).flatMap((event) => [
    ...hookMistakes({ event, matcher, if: condition, type: "command", command: "" }).map(({ message }) => message),
    matcher && EVENTS_WITHOUT_MATCHER.includes(event) ? `${event} ignores a matcher, so the hook always runs.` : null,
  ]);
  return [...new Set([...messages, condition ? conditionMistake(condition) : null])].flatMap((text) => text ?? []);
}
