import { counted } from "@/lib/common/wording";
import { sessionHref } from "@/lib/display/links";
import type { ListedEvent } from "@/lib/model/api/events";
import { pairCopies } from "@/lib/model/double-install";
import { KNOWN_EVENTS } from "@/lib/model/hook-event-names";
import { MAX_PAGE_ITEMS } from "@/lib/model/limits";
import { HTTP_HOOK_ID } from "@/lib/model/record";
import { withoutLineCounts } from "@/lib/sources/edit-result";
import { findName } from "../ask/find-name";
import { here } from "../ask/print";
import { narrow, type Question } from "../ask/question";
import { openReader, type Reader, type ReadOptions } from "../ask/reader";
import { clip, Refusal } from "../ask/text";
import { type Input, type Inputs, isFolder, localProjectDir, movePaths } from "./input";

export interface Selection extends Question, ReadOptions {
  event?: string;
  matcher?: string;
  if?: string;
  allProjects?: boolean;
  movePaths?: boolean;
}

async function thisProject(reader: Reader): Promise<string> {
  return findName(reader, "project", ".", process.cwd()).catch((error: unknown) => {
    if (!(error instanceof Refusal)) throw error;
    throw new Refusal(
      `Run it in the project's folder, or add --project NAME or --all-projects. ${error.reason}`,
      error.choices,
    );
  });
}

async function fetchEvents(reader: Reader, event: string, selection: Selection) {
  const { session, allProjects, matcher, if: condition, limit } = selection;
  const project = selection.project ?? (session !== undefined || allProjects ? undefined : await thisProject(reader));
  const { query, heading } = await narrow(reader, { ...selection, project }, here());
  const filters = { ...query, event, matcher, if: condition, onlyFiring: true, expired: true, outcomes: true };
  const events: ListedEvent[] = [];
  let page = { nextCursor: null as string | null, mistakes: [] as string[], items: events };
  do {
    const size = Math.min(limit - events.length, MAX_PAGE_ITEMS);
    page = await reader.get("/api/v1/events", { ...filters, limit: size, cursor: page.nextCursor });
    events.push(...page.items);
  } while (page.nextCursor && events.length < limit);
  const source = heading("sessions", matcher && `matcher ${matcher}`, condition && `if ${condition}`);
  return { events, source, mistakes: page.mistakes, hasMore: page.nextCursor !== null };
}

/** An `http` hook beside the collector stores each event a second time. */
function withoutCopies(events: ListedEvent[]): ListedEvent[] {
  const reports = events.map((event) => ({
    event,
    via: event.id.startsWith(HTTP_HOOK_ID) ? "http" : "collector",
    atMs: Date.parse(event.at),
    contentHash: JSON.stringify(event.payload),
  }));
  const copies = [...pairCopies([], reports.toReversed()).keys()];
  const repeated = new Set(copies.map(({ event }) => event));
  return events.filter((event) => !repeated.has(event));
}

function toInput(reader: Reader, listed: ListedEvent, event: string, shouldMove = false): Input {
  const { payload, outcome, projectDir: recordedDir, personId, sessionId, at, summary } = listed;
  if (!payload || !outcome) throw new Refusal(`${reader.url} is too old to replay from. Upgrade that server.`);
  // A hook may load code from this folder, so someone else's record never chooses it.
  const isUsable = !shouldMove && recordedDir && personId === reader.me.personId && isFolder(recordedDir);
  const projectDir = isUsable ? recordedDir : localProjectDir();
  const given = withoutLineCounts(payload);
  return {
    event,
    payload: shouldMove && recordedDir ? movePaths(given, recordedDir, projectDir) : given,
    projectDir,
    at,
    summary: summary ?? undefined,
    link: reader.url + sessionHref(sessionId, outcome.spanId),
    was: outcome,
  };
}

function whyNone(event: string): string {
  if (KNOWN_EVENTS.has(event)) return "Only sessions that ran Hookscope's hook have inputs; imported ones have none.";
  const meant = [...KNOWN_EVENTS].find((known) => known.toLowerCase() === event.toLowerCase());
  return meant ? `The event is spelled ${meant}.` : `Claude Code has no event called ${clip(event)}.`;
}

/** The newest inputs that the hook would have been given, from the server. */
export async function recordedInputs(selection: Selection): Promise<Inputs> {
  const { event } = selection;
  if (!event) throw new Error("Name the hook's event, as in --event PreToolUse, or a test set with --check.");
  const reader = await openReader(selection);
  const { events, source, mistakes, hasMore } = await fetchEvents(reader, event, selection);
  const kept = events.filter(({ expired }) => !expired);
  const whole = kept.filter(({ metadataOnly }) => !metadataOnly);
  const usable = withoutCopies(whole);
  const inputs = usable.map((one) => toInput(reader, one, event, selection.movePaths));
  const moved = selection.movePaths
    ? []
    : usable.filter((one, index) => one.projectDir && one.projectDir !== inputs[index]?.projectDir);
  const unsure = usable.filter(({ fires }) => fires === null).length;
  const notices = [
    ...mistakes,
    events.length === 0 && mistakes.length === 0 && whyNone(event),
    hasMore && "Older events are left out. Raise --limit to take them.",
    unsure > 0 &&
      `For ${counted(unsure, "input")}, the record cannot tell whether the hook would fire. They are included.`,
    moved[0]?.projectDir &&
      `${counted(moved.length, "input")} came from another folder, such as ${clip(moved[0].projectDir)}, but CLAUDE_PROJECT_DIR will be ${localProjectDir()}. If the hook compares paths with it, add --move-paths.`,
  ];
  return {
    inputs,
    source,
    notices: notices.flatMap((notice) => notice || []),
    leftOut: { expired: events.length - kept.length, withoutContent: kept.length - whole.length },
  };
}
