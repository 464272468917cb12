import { MINUTE_MS } from "@/lib/common/time";
import type { JsonObject } from "@/lib/model/record";
import { textOf } from "@/lib/sources/fields";
import { installedAtMs } from "../install/installs";
import type { Captured, RoutingRule } from "../routing/rule";
import { countInbox } from "../spool/inbox";
import { findForkParents } from "../transcripts/fork-parents";
import { readSession, type Session, type Stretch } from "../uploader/sessions";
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

/** Where a run without hooks would have begun, in a session that has no open stretch. */
function stretchSinceLastHook({ hookAtMs, promptId }: Session): Stretch | undefined {
  return hookAtMs === undefined ? undefined : { afterMs: hookAtMs + LEAD_MS, unended: { promptId } };
}

/** What is older than the first install has a rule of its own. */
function stretchOfUnseen(transcript: string, rule: RoutingRule): Stretch {
  const firstChangeMs = rule.history.periods[1]?.fromMs ?? Date.now();
  return { afterMs: Math.min(knownSinceMs(transcript), installedAtMs() ?? Infinity, firstChangeMs) };
}

/** A session's stretches as they stand once a client with hooks takes it up at `atMs`. */
function stretchesUntil(session: Session, transcript: string, atMs: number, rule: RoutingRule): Stretch[] {
  const open = openStretchOf(session);
  const closed = (session.stretches ?? []).filter((stretch) => stretch !== open);
  const last = open ?? (session.transcript ? stretchSinceLastHook(session) : stretchOfUnseen(transcript, rule));
  const untilMs = atMs - LEAD_MS;
  const isEmpty = !last || (last.fromMs === undefined && untilMs <= last.afterMs);
  return isEmpty ? closed : [...closed, { ...last, untilMs }];
}

/** What a session writes after its SessionEnd comes from a run without hooks, until another hook says otherwise. */
export function noteHookInStretches(session: Session, payload: JsonObject, atMs: number, rule: RoutingRule): void {
  const { hook_event_name: name, source } = payload;
  // InstructionsLoaded can come before SessionStart, and does not say how the session began.
  const mayResume = name === "SessionStart" ? source === "resume" : payload.load_reason === "session_start";
  const open = openStretchOf(session);
  // With no row read, the follower may only have been quicker than the session's first hook.
  if (!mayResume && open?.afterMs === 0 && open.fromMs === undefined) session.stretches = [];
  else if (mayResume || open) session.stretches = stretchesUntil(session, `${payload.transcript_path}`, atMs, rule);
  if (name === "SessionStart" && ["startup", "clear", "fork"].includes(`${source}`)) {
    // It has no past of its own.
    session.stretches = session.stretches?.filter(({ fromMs }) => fromMs !== undefined) ?? [];
    if (source === "fork") session.forkedAtMs = atMs;
  }
  if (name === "SessionEnd") session.stretches = [...(session.stretches ?? []), { afterMs: atMs }];
  session.hookAtMs = atMs;
  session.promptId = textOf(payload.prompt_id) ?? session.promptId;
}

/** A fork opens with copies of its parent's rows, which keep their times and are judged as the originals are. */
export async function inheritStretches(session: Session, rule: RoutingRule): Promise<void> {
  const { transcript, forkedAtMs } = session;
  if (!transcript || forkedAtMs === undefined) return;
  const { transcripts, isComplete } = await findForkParents(transcript, Date.now());
  const inherited = [...transcripts].flatMap(([id, path]) =>
    stretchesUntil(readSession(id), path ?? transcript, forkedAtMs, rule)
      .filter(({ afterMs }) => afterMs < forkedAtMs)
      .map((stretch) => ({
        transcript: path,
        ...stretch,
        untilMs: Math.min(stretch.untilMs ?? Infinity, forkedAtMs),
      })),
  );
  session.stretches = [...inherited, ...(session.stretches ?? [])];
  if (isComplete || transcripts.size > 0) session.forkedAtMs = undefined;
}

/** An interruption, a local command and a queued message run no UserPromptSubmit hook. These prompts always do. */
const isSubmitted = ({ line: { payload } }: Captured) => ["typed", "sdk"].includes(`${payload.promptSource}`);

/** The client still writes a few rows as it exits, so after a hook it takes a prompt to begin a stretch. */
function rowsIn({ afterMs, fromMs, untilMs = Infinity, unended }: Stretch, entries: Captured[]): Captured[] {
  const within = entries.filter((entry) => timeOf(entry) > afterMs && timeOf(entry) < untilMs);
  const begins = (row: Captured) =>
    isPrompt(row) && (!unended || (isSubmitted(row) && row.line.payload.promptId !== unended.promptId));
  return fromMs !== undefined || afterMs === 0 || within.some(begins) ? within : [];
}

/** No SessionEnd comes when a client is killed, or when hooks are disabled in the middle of a session. */
function noteSilentHooks(entries: Captured[], session: Session): void {
  const { transcript, projectDir, stretches = [] } = session;
  const silent = stretchSinceLastHook(session);
  if (!silent || !transcript || !projectDir || openStretchOf(session)) return;
  const disabled = { afterMs: silent.afterMs };
  if (rowsIn(disabled, entries).length === 0) return;
  if (objectionTo(transcript, [projectDir])) session.stretches = [...stretches, disabled];
  else if (rowsIn(silent, entries).length > 0) session.stretches = [...stretches, silent];
}

function judge(stretch: Stretch, rows: Captured[], session: Session, rule: RoutingRule): Stretch {
  const [first] = rows;
  if (!first || stretch.skipped) return stretch;
  const { fromMs = timeOf(first), folder = rows.find((row) => row.folder)?.folder ?? session.projectDir } = stretch;
  // While its rows are read as they come, so are the settings.
  const stale = rows.find((row) => !isUntimed(row) && timeOf(row) < Date.now() - MINUTE_MS);
  const unwatchedSinceMs = stretch.fromMs === undefined ? fromMs : stale ? timeOf(stale) : Infinity;
  const transcript = stretch.transcript ?? session.transcript ?? "";
  const skipped = whySkipped(
    { transcript, folder, fromMs, unwatchedSinceMs, visited: Object.keys(session.visits) },
    rule,
  );
  return { ...stretch, fromMs, folder, skipped };
}

/**
 * The rows of a slice that may be delivered, with those of runs without hooks marked for the rule. Null while it is too
 * early to withhold some for good, since a hook may be about to show that they are its own.
 */
export function screenRows(entries: Captured[], session: Session, rule: RoutingRule): Captured[] | null {
  noteSilentHooks(entries, session);
  const outcomes = new Map<Captured, Captured | null>();
  for (const stretch of session.stretches ?? []) {
    const rows = rowsIn(stretch, entries);
    if (rows.length === 0) continue;
    const judged = judge(stretch, rows, session, rule);
    const isRecent = (row: Captured) => isUntimed(row) || Math.abs(Date.now() - timeOf(row)) < LEAD_MS;
    const isNew = stretch.untilMs === undefined && stretch.fromMs === undefined;
    if (judged.skipped && isNew && (rows.every(isRecent) || countInbox() > 0)) return null;
    Object.assign(stretch, judged);
    const sinceMs = knownSinceMs(session.transcript ?? "");
    for (const row of rows) {
      const followed = { ...row, folder: row.folder ?? stretch.folder, isFollowed: true };
      // A fork opens with copies of older rows.
      const isWithheld = stretch.skipped || timeOf(row) < sinceMs || rule.barToFollowing(followed, timeOf(row));
      // The stretches of a fork's parents can overlap.
      if (outcomes.get(row) !== null) outcomes.set(row, isWithheld ? null : followed);
      if (isWithheld) session.hasWithheld = true;
    }
  }
  return entries.flatMap((entry) => {
    const outcome = outcomes.get(entry);
    return outcome === null || (session.hasWithheld && isUntimed(entry)) ? [] : (outcome ?? entry);
  });
}
