import { latestAt } from "@/lib/common/lists";
import type { SettingsSnapshot } from "@/lib/model/collector-event";
import type { Fact, FactPlace } from "@/lib/model/fact";

/** What was in force on the main thread at some moment. */
export interface Environment extends FactPlace {
  settings?: SettingsSnapshot;
  firstCwd?: string;
}

export type EnvironmentAt = (at: number) => Environment;

const FIELDS = ["cwd", "branch", "permissionMode", "version", "machine", "user"] as const;

function changesIn(fact: Fact, now: Environment): Environment | undefined {
  let changes: Environment | undefined = fact.text?.settings && { settings: fact.text.settings };
  if (!fact.place || fact.agentId) return changes;
  if (now.firstCwd === undefined && fact.place.cwd) changes = { ...changes, firstCwd: fact.place.cwd };
  for (const field of FIELDS) {
    const value = fact.place[field];
    if (value !== undefined && value !== now[field]) changes = { ...changes, [field]: value };
  }
  return changes;
}

/** A field that no fact has named yet takes the first value that one does. */
export function trackEnvironment(facts: readonly Fact[], before: Environment): EnvironmentAt {
  const history: { at: number; now: Environment }[] = [];
  let now = before;
  let earliest = before;
  for (const fact of facts) {
    const changes = changesIn(fact, now);
    if (!changes) continue;
    now = { ...now, ...changes };
    earliest = { ...changes, ...earliest };
    history.push({ at: fact.at, now });
  }
  const filled = history.map(({ at, now }) => ({ at, now: { ...earliest, ...now } }));
  return (at) => latestAt(filled, at)?.now ?? earliest;
}
