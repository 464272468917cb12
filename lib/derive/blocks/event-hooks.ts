import type { EventHook } from "@/lib/model/api/events";
import type { Fact } from "@/lib/model/fact";
import { isCollectorHook } from "@/lib/model/hook-command";
import { MOD_EVENTS } from "@/lib/model/hook-event-names";
import type { HookRunRow } from "@/lib/model/rows";
import { withoutParams } from "@/lib/model/span";
import { TOOL_EVENTS } from "@/lib/rules/hook-events";
import { hookRunsOn, type Occasion, parseMatcher } from "@/lib/rules/hook-matcher";
import { isInForce, type PlacedHook, registeredHooks } from "@/lib/rules/in-force";
import { analyse } from "@/lib/rules/match";
import { foldersOf } from "@/lib/rules/paths";
import { causeOf } from "../correlate";
import type { MergedFacts } from "../merge";
import { occasionOf, standingOf } from "./due-runs";
import { explainedBlocks } from "./explain";
import { hookCountsOf } from "./hook-counts";
import { seenRows } from "./hook-rows";

/** One hook event, with the first of its facts. */
export interface FiredEvent {
  event: string;
  tool: string | null;
  fact: Fact;
}

type Folders = Parameters<typeof foldersOf>[0];

/** Whether a hook with this matcher and `if` runs on the event. Null where the record lacks what they test. */
export function firesOn(
  { matcher, if: condition }: Pick<PlacedHook, "matcher" | "if">,
  { event, tool, fact }: FiredEvent,
  known: Folders,
): boolean | null {
  const hook = { event, matcher, if: condition, type: "command", command: "" };
  const folders = foldersOf({ ...known, cwd: fact.place?.cwd });
  const target = fact.text?.target ?? {};
  const isOnTool = TOOL_EVENTS.includes(event);
  const occasion: Occasion = {
    event,
    subject: isOnTool ? tool : (occasionOf(fact)?.subject ?? null),
    call: isOnTool && tool && condition ? analyse({ tool, target, ...folders }) : undefined,
  };
  if (!hookRunsOn(hook, occasion, folders.projectDir)) return false;
  if (occasion.subject === null && (condition || parseMatcher(hook).kind !== "all")) return null;
  return condition?.includes("(") && !withoutParams(target) ? null : true;
}

const callIdOf = (fact: Fact) => ("toolUseId" in fact ? fact.toolUseId : undefined);

/** The runs that any source shows for the event: by their tool call, or else as the nearest event of its kind. */
function runsFor(merged: MergedFacts, { event, fact }: FiredEvent): HookRunRow[] {
  const alike = merged.all.filter((one) => one.source === "hook" && occasionOf(one)?.event === event);
  // The copy that an `http` hook sent is not among them.
  const own = alike.find(({ recordId }) => recordId === fact.recordId) ?? causeOf(alike, fact.at);
  if (!own) return [];
  const runs = new Map(merged.hookRuns.map((run) => [run.key, run]));
  return [...seenRows(merged, explainedBlocks(merged, new Map()))].flatMap(([key, row]) => {
    const run = runs.get(key);
    const call = run?.call ?? merged.calls.find(({ id }) => id === row.toolUseId);
    const isMod = event === "PreToolUse" && call && MOD_EVENTS.includes(row.event);
    if (row.event !== event && !isMod) return [];
    if (call && callIdOf(own)) return call.id === callIdOf(own) ? row : [];
    // Only `wrap` tells of a run at its start.
    const startedAt = run?.facts.some(({ source }) => source === "collector") ? row.at : row.at - (row.totalMs ?? 0);
    return causeOf(alike, call?.asked?.at ?? startedAt) === own ? row : [];
  });
}

function describeRun(row: HookRunRow): EventHook["run"] {
  const { rewrote, injected, failedOpen, blocked, badAnswer } = row;
  const { exitCode = null, totalMs: durationMs = null, message = null, answer = null } = row;
  const outcome = row.outcome as NonNullable<EventHook["run"]>["outcome"];
  return { outcome, exitCode, durationMs, message, answer, rewrote, injected, failedOpen, blocked, badAnswer };
}

const placeOf = ({ layer, path, matcher, if: condition }: PlacedHook) => ({
  layer,
  path,
  matcher: matcher ?? null,
  if: condition ?? null,
});

/** Every hook that is registered for the event, or was seen to run on it, and what it did. */
export function hooksOfEvent(merged: MergedFacts, fired: FiredEvent): EventHook[] {
  const { event, tool, fact } = fired;
  const snapshot = merged.policies.at(fact.at)?.snapshot;
  const fitOf = (hook: PlacedHook): EventHook["status"] => {
    if (!isInForce(hook)) return "off";
    const fires = firesOn(hook, fired, snapshot ?? {});
    if (fires !== false) return fires ? "due" : "unsure";
    return firesOn({ matcher: hook.matcher }, fired, {}) === false ? "other_matcher" : "other_if";
  };
  const registered = (snapshot ? registeredHooks(snapshot) : [])
    .filter((hook) => hook.event === event && !isCollectorHook(hook.command))
    .map((hook) => ({ hook, fit: fitOf(hook) }));
  const due = registered.filter(({ fit }) => fit === "due" || fit === "unsure").map(({ hook }) => hook);
  const standing = standingOf(due, hookCountsOf(merged.facts["hook-batch"])(event, tool ?? undefined, fact.at));

  const runs = runsFor(merged, fired);
  // A turn's list of its Stop hooks also has the one that blocked, without saying so.
  const isRepeat = (row: HookRunRow) => !row.spanId && runs.some((one) => one.blocked && one.command === row.command);
  const ran = runs
    .filter((row) => row.blocked || !isRepeat(row))
    .map((row): EventHook => {
      const hook = [...due, ...registered.map((one) => one.hook)].find(({ command }) => command === row.command);
      return {
        command: row.command ?? null,
        registration: hook ? placeOf(hook) : null,
        status: "ran",
        run: describeRun(row),
      };
    });
  const others = registered
    .filter(({ hook }) => !ran.some(({ command }) => command === hook.command))
    .map(({ hook, fit }): EventHook => {
      const isLeftOut = standing.outcome === "due" && !standing.text.includes(hook.command);
      const status = fit !== "due" ? fit : isLeftOut ? "not_run" : standing.outcome;
      return { command: hook.command, registration: placeOf(hook), status, run: null };
    });
  return [...ran, ...others];
}
