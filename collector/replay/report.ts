import { groupBy, type Some } from "@/lib/common/lists";
import { counted, digits } from "@/lib/common/wording";
import { BLOCKERS } from "@/lib/display/blocks/labels";
import { formatDateTime, formatDuration, sentenceCase } from "@/lib/display/format";
import { ALWAYS_FAIL_OPEN } from "@/lib/model/hook-event-names";
import { textOf } from "@/lib/sources/fields";
import { blockingOutcome } from "@/lib/sources/hook-output";
import { clip, dotted, indented, type Line, section } from "../ask/text";
import type { Input } from "./input";
import { gaveFeedback, hasFailed, RESULT_LABELS, type Result, verdictOf } from "./judge";
import { type Compared, countsOf, timesOf } from "./summary";

const MOST_LISTED = 20;
/** A broken hook fails alike on every input. */
const MOST_FAILURES_LISTED = 3;
const ALWAYS_COUNTED = ["allowed", "asked", "blocked", "crashed", "timed_out"];

const subjectOf = ({ payload, summary, event }: Input) =>
  `${textOf(payload.tool_name) ?? event}  ${clip(summary ?? "", 120)}`.trim();

function beforeOf({ was }: Input): string | null {
  if (typeof was === "string") return null;
  if (!was.isCertain) return "the record shows no block, and no result";
  if (!was.by) return was.verdict === "asked" ? "the person approved it, and it ran" : null;
  return `${was.verdict} by ${BLOCKERS[was.by].label.toLowerCase()} ${clip(was.hook ?? "", 120)}`.trim();
}

/** Equal runs are listed once, with the link of the newest. */
function describeAlike([{ input, reason }, ...others]: Some<Compared>): Line[] {
  const before = beforeOf(input);
  const place = dotted(input.at && formatDateTime(input.at), input.link);
  return [
    dotted(subjectOf(input), others.length > 0 && `${digits(others.length + 1)} times`),
    ...indented(before && `Before: ${before}`, reason && `Now: ${clip(reason)}`, place),
  ];
}

function listRuns(title: string, runs: Compared[], most = MOST_LISTED): Line[] {
  const groups = [
    ...groupBy(runs, ({ input, reason }) => JSON.stringify([subjectOf(input), beforeOf(input), reason])).values(),
  ];
  const more = groups.slice(most).flat().length;
  return section(`${title}: ${digits(runs.length)}`, [
    ...groups.slice(0, most).flatMap(describeAlike),
    more > 0 && `and ${digits(more)} more, which --json lists`,
  ]);
}

function changeOf({ input, result, was, now }: Compared): string {
  if (typeof input.was !== "string") return `Was ${was}, now ${now}`;
  return `Was ${RESULT_LABELS[input.was]}, now ${RESULT_LABELS[result]}`;
}

const STRICTNESS = { blocked: 0, asked: 1, allowed: 2 };

function listChanges(runs: Compared[]): Line[] {
  const changed = runs.filter(({ hasChanged }) => hasChanged);
  if (changed.length === 0) return ["", "No verdict changes."];
  const ordered = changed.toSorted((a, b) => STRICTNESS[a.now] - STRICTNESS[b.now]);
  return [...groupBy(ordered, changeOf)].flatMap(([title, alike]) => listRuns(title, alike));
}

/** What a verdict alone would hide. The changes have been listed already. */
function listUnchanged(runs: Compared[]): Line[] {
  const notable = runs.filter(({ result, hasChanged }) => !hasChanged && (hasFailed(result) || gaveFeedback(result)));
  return [...groupBy(notable, ({ result }) => result).values()].flatMap((alike) => {
    const [{ result }] = alike;
    const isPartlyListed = runs.some((run) => run.hasChanged && run.result === result);
    const title = sentenceCase(RESULT_LABELS[result]) + (isPartlyListed ? ", besides those above" : "");
    return listRuns(title, alike, hasFailed(result) ? MOST_FAILURES_LISTED : MOST_LISTED);
  });
}

const couldBlockInstead = (event: string, result: Result): boolean =>
  blockingOutcome(event) === "blocked" && verdictOf(event, result) !== "blocked" && !ALWAYS_FAIL_OPEN.includes(event);

function remarks(runs: Compared[]): Line[] {
  const blockedBefore = runs.filter(
    ({ input, result, was }) => was === "blocked" && verdictOf(input.event, result) === was,
  );
  const failsOpen = runs.some(({ input: { event }, result }) => hasFailed(result) && couldBlockInstead(event, result));
  const stillBlocked = runs.filter(
    ({ input, result, now }) => now === "blocked" && verdictOf(input.event, result) !== now,
  );
  const replacesHook = runs.some(
    ({ hasChanged, now, input: { was, event } }) =>
      hasChanged && now !== "blocked" && typeof was !== "string" && was.hookEvent === event,
  );
  const lines = [
    blockedBefore.length > 0 &&
      `The hook blocks ${counted(blockedBefore.length, "action")} that had been blocked already.`,
    stillBlocked.length > 0 &&
      `${counted(stillBlocked.length, "action")} that the hook does not block would stay blocked by something else, such as a rule or a person.`,
    replacesHook && "The hook stands in for those that ran. One that you keep beside it still decides as before.",
    failsOpen && 'A crash or a timeout stops nothing, unless the settings give the hook "onFailure": "block".',
  ];
  return lines.some(Boolean) ? ["", ...lines] : [];
}

export function report(runs: Compared[]): Line[] {
  const { medianMs, slowestMs } = timesOf(runs);
  const counts = countsOf(runs).filter(([result, count]) => count > 0 || ALWAYS_COUNTED.includes(result));
  return [
    `${counted(runs.length, "run")}: ${counts.map(([result, count]) => `${digits(count)} ${RESULT_LABELS[result]}`).join(", ")}`,
    runs.length > 0 && `Median ${formatDuration(medianMs)}, slowest ${formatDuration(slowestMs)}`,
    ...(runs.length > 0 ? listChanges(runs) : []),
    ...listUnchanged(runs),
    ...remarks(runs),
  ];
}
