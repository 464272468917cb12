import { MINUTE_MS } from "@/lib/common/time";
import type { Captured, RoutingRule } from "../routing/rule";
import type { Session, Stretch } from "../uploader/sessions";
import { knownSinceMs } from "./followed-folders";
import { objectionTo, whySkipped } from "./why-skipped";

/** A prompt's row can be a little older than its hook. */
export const LEAD_MS = 5000;

const timeOf = ({ line }: Captured) => Date.parse(line.at);
/** A title or a running total has no time of its own, and speaks of the whole session so far. */
const isUntimed = ({ line }: Captured) => line.source === "transcript" && line.payload.timestamp === undefined;

const isPrompt = ({ line: { payload } }: Captured) =>
  payload.type === "user" && !payload.isSidechain && !payload.isMeta && payload.toolUseResult === undefined;

export const openStretchOf = ({ stretches }: Session) => stretches?.find(({ untilMs }) => untilMs === undefined);

export const hasRunHook = (session: Session) =>
  session.transcript !== undefined && openStretchOf(session)?.afterMs !== 0;

/** What a session writes after its SessionEnd comes from a run without hooks, until another hook says otherwise. */
export function noteHookInStretches(session: Session, name: unknown, atMs: number): void {
  session.hookAtMs = atMs;
  const open = openStretchOf(session);
  if (open) {
    open.untilMs = atMs - LEAD_MS;
    // With no row in it, the follower may only have been quicker than the session's first hook.
    const isEmpty = open.fromMs === undefined && (open.afterMs === 0 || open.untilMs <= open.afterMs);
    if (isEmpty) session.stretches?.pop();
  }
  if (name === "SessionEnd") session.stretches = [...(session.stretches ?? []), { afterMs: atMs }];
}

/** The client still writes a few rows as it exits, so after a SessionEnd it takes a prompt to begin a stretch. */
function rowsIn({ afterMs, fromMs, untilMs = Infinity }: Stretch, entries: Captured[]): Captured[] {
  const within = entries.filter((entry) => timeOf(entry) > afterMs && timeOf(entry) < untilMs);
  return fromMs !== undefined || afterMs === 0 || within.some(isPrompt) ? within : [];
}

/** Hooks that are disabled in the middle of a session end with no SessionEnd. */
function noteDisabledHooks(entries: Captured[], session: Session): void {
  const { hookAtMs, transcript, projectDir, stretches = [] } = session;
  if (hookAtMs === undefined || !transcript || !projectDir || openStretchOf(session)) return;
  const stretch = { afterMs: hookAtMs + LEAD_MS };
  if (rowsIn(stretch, entries).length > 0 && objectionTo(transcript, [projectDir]))
    session.stretches = [...stretches, stretch];
}

function judge(stretch: Stretch, rows: Captured[], session: Session, rule: RoutingRule): Stretch {
  const [first] = rows;
  if (!first || stretch.skipped) return stretch;
  const { fromMs = timeOf(first), folder = rows.find((row) => row.folder)?.folder ?? session.projectDir } = stretch;
  // While its rows are read as they come, so are the settings.
  const stale = rows.find((row) => !isUntimed(row) && timeOf(row) < Date.now() - MINUTE_MS);
  const unwatchedSinceMs = stretch.fromMs === undefined ? fromMs : stale ? timeOf(stale) : Infinity;
  const { transcript = "", visits } = session;
  const skipped = whySkipped({ transcript, folder, fromMs, unwatchedSinceMs, visited: Object.keys(visits) }, rule);
  return { ...stretch, fromMs, folder, skipped };
}

/**
 * The rows of a slice that may be delivered, with those of runs without hooks marked for the rule. Null while it is too
 * early to withhold some for good, since a hook may be about to show that they are its own.
 */
export function screenRows(entries: Captured[], session: Session, rule: RoutingRule): Captured[] | null {
  noteDisabledHooks(entries, session);
  const outcomes = new Map<Captured, Captured | null>();
  for (const stretch of session.stretches ?? []) {
    const rows = rowsIn(stretch, entries);
    if (rows.length === 0) continue;
    const judged = judge(stretch, rows, session, rule);
    const isRecent = (row: Captured) => isUntimed(row) || Math.abs(Date.now() - timeOf(row)) < LEAD_MS;
    const mayBeHooked = stretch.untilMs === undefined && stretch.fromMs === undefined && rows.every(isRecent);
    if (judged.skipped && mayBeHooked) return null;
    Object.assign(stretch, judged);
    const sinceMs = knownSinceMs(session.transcript ?? "");
    for (const row of rows) {
      const followed = { ...row, folder: row.folder ?? stretch.folder, isFollowed: true };
      // A fork opens with copies of older rows.
      const isWithheld = stretch.skipped || timeOf(row) < sinceMs || rule.barToFollowing(followed, timeOf(row));
      outcomes.set(row, isWithheld ? null : followed);
      if (isWithheld) session.hasWithheld = true;
    }
  }
  return entries.flatMap((entry) => {
    const outcome = outcomes.get(entry);
    return outcome === null || (session.hasWithheld && isUntimed(entry)) ? [] : (outcome ?? entry);
  });
}
