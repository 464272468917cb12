import type { Filters } from "@/lib/model/api/filters";
import type { HookHealth, Hooks, UnnamedHooks } from "@/lib/model/api/hooks";
import type { SettingsSnapshot } from "@/lib/model/collector-event";
import { isCollectorHook } from "@/lib/model/hook-command";
import { type PlacedHook, registeredHooks } from "@/lib/rules/in-force";
import type { Queryable } from "@/lib/server/db";
import { columns, sql } from "@/lib/server/db";
import type { Viewer } from "@/lib/server/team";
import { mayRead } from "@/lib/server/team";
import { whereFilters } from "../filters";
import { registrationMistakes, runMistakes, settingsProblemsOf, suggestionFor } from "./advice";
import { countRuns, type RunCounts, sumFigures } from "./count-runs";

/** Each person's latest snapshot in each project. One taken before the period began can still be in force within it. */
async function currentSettings(db: Queryable, viewer: Viewer, filters: Filters): Promise<SettingsSnapshot[]> {
  const active = filters.from ? sql`last_at >= ${new Date(filters.from)}` : sql`TRUE`;
  const rows = await db.query(sql`
    SELECT ${columns("snapshots", "settings")} FROM snapshots JOIN (
      SELECT DISTINCT ON (digest) session_id, segment, position FROM (
        SELECT DISTINCT ON (person_id, project) session_id, segment, position, digest FROM snapshots n
        WHERE ${whereFilters({ ...filters, from: undefined }, { alias: "n" })} AND ${mayRead(viewer, sql`n.session_id`)}
          AND digest IS NOT NULL AND session_id IN (SELECT session_id FROM sessions WHERE ${active})
        ORDER BY person_id, project, at DESC, session_id, position DESC
      ) latest
    ) distinct_latest USING (session_id, segment, position)
    ORDER BY at DESC`);
  return rows.flatMap((row) => row.settings ?? []);
}

const distinct = <T>(items: T[]): T[] => [...new Map(items.map((item) => [JSON.stringify(item), item])).values()];

interface Entry {
  event: string;
  command: string;
  placed: PlacedHook[];
  counts?: RunCounts;
}

function registrationOf(hook: PlacedHook): HookHealth["registrations"][number] {
  const { layer, path, type, matcher = null, timeout = null, async = false, failsClosed } = hook;
  return {
    layer,
    path,
    type,
    matcher,
    timeout,
    async,
    if: hook.if ?? null,
    onFailure: failsClosed ? "block" : "continue",
  };
}

function healthOf({ event, command, placed, counts }: Entry): HookHealth {
  const figures = sumFigures(counts ? [counts] : []);
  return {
    event,
    command,
    registrations: distinct(placed.map(registrationOf)),
    ...figures,
    runsExact: (counts?.wasDue || placed.length > 0) && figures.unsure === 0,
    mistakes: distinct([...placed.flatMap(registrationMistakes), ...(counts ? runMistakes(counts, placed) : [])]),
    suggestion: suggestionFor(event, command, placed, figures.failedOpen),
  };
}

const unnamedOf = (row: RunCounts): UnnamedHooks => ({
  event: row.event,
  why: row.named ? "expired" : "unrecorded",
  ...sumFigures([row]),
});

const worstFirst = (a: HookHealth, b: HookHealth): number =>
  b.failedOpen - a.failedOpen ||
  b.mistakes.length - a.mistakes.length ||
  b.crashes + b.timeouts - a.crashes - a.timeouts ||
  b.runs - a.runs ||
  `${a.event} ${a.command}`.localeCompare(`${b.event} ${b.command}`);

/** Every hook that is registered or was seen to run, in the sessions that the viewer may read. */
export async function getHookHealth(db: Queryable, viewer: Viewer, filters: Filters): Promise<Hooks> {
  const [snapshots, counts] = await Promise.all([currentSettings(db, viewer, filters), countRuns(db, viewer, filters)]);
  const entries = new Map<string, Entry>();
  function entryOf(event: string, command: string): Entry {
    const key = `${event}\n${command}`;
    const entry = entries.get(key) ?? { event, command, placed: [] };
    if (!isCollectorHook(command)) entries.set(key, entry);
    return entry;
  }
  for (const hook of snapshots.flatMap(registeredHooks)) entryOf(hook.event, hook.command).placed.push(hook);
  for (const row of counts) if (row.command !== null) entryOf(row.event, row.command).counts = row;
  const items = Array.from(entries.values(), healthOf).sort(worstFirst);
  const unnamed = counts
    .filter((row) => row.command === null && !row.isBatch && Object.values(sumFigures([row])).some(Boolean))
    .map(unnamedOf);
  return {
    items,
    unnamed,
    totals: sumFigures([...items, ...unnamed]),
    nextCursor: null,
    events: counts
      .flatMap(({ event, isBatch, timedRuns: runs, totalMs }) => (isBatch && totalMs ? [{ event, runs, totalMs }] : []))
      .sort((a, b) => b.totalMs - a.totalMs),
    settingsProblems: distinct(snapshots.flatMap(({ files }) => files.flatMap(settingsProblemsOf))),
  };
}
