import { byTime, latestAt, type Timed } from "@/lib/common/lists";
import { SECOND_MS } from "@/lib/common/time";
import type { McpServer, SettingsLayer, SettingsSnapshot } from "@/lib/model/collector-event";
import type { FailedMcpServer, InventoryLog, NotLoaded } from "@/lib/model/inventory";
import { isInForce, registeredHooks } from "@/lib/rules/in-force";
import type { FactsByKind } from "../facts";

/** A start's snapshot bears the time of its SessionStart, which can follow its telemetry. */
const SNAPSHOT_LAG_MS = 10 * SECOND_MS;

/** One start of the client. */
interface Start {
  at: number;
  hookLayers: (SettingsLayer | "other")[];
  /** Set by the first log of a plugin. Claude Code always has some, and logs them after the hooks. */
  notLoaded?: NotLoaded[];
  failedScopes: (string | null)[];
}

/** What Claude Code says that it loaded, as opposed to what the settings files hold. */
export interface Inventory {
  latest?: Start;
  everNotLoaded?: NotLoaded[];
  /** As the transcript last named them. */
  failedNames?: string[];
}

type SettingsAt = (at: number) => SettingsSnapshot | undefined;

const hookLayersOf = (settings: SettingsSnapshot | undefined): SettingsLayer[] =>
  (settings ? registeredHooks(settings) : []).filter(isInForce).map((hook) => hook.layer);

/** A hook that was added later is in no log, so a layer counts only if it had hooks all around the start. */
function notLoadedAt({ at, hookLayers }: Start, settingsAt: SettingsAt): NotLoaded[] {
  if (hookLayers.length === 0) return ["all"];
  if (hookLayers.includes("other")) return [];
  const later = settingsAt(at + SNAPSHOT_LAG_MS);
  const [first, last] = [hookLayersOf(settingsAt(at) ?? later), hookLayersOf(later)];
  return [...new Set(first)].filter((layer) => last.includes(layer) && !hookLayers.includes(layer));
}

function afterLog(before: Inventory, log: InventoryLog, at: number, settingsAt: SettingsAt): Inventory {
  const { latest, everNotLoaded } = before;
  if (log.of === "startup") return { latest: { at, hookLayers: [], failedScopes: [] }, everNotLoaded };
  if (!latest) return before;
  if (log.of === "mcp") {
    const failedScopes = log.failed ? [...latest.failedScopes, log.scope ?? null] : latest.failedScopes;
    return { ...before, latest: { ...latest, failedScopes } };
  }
  if (latest.notLoaded) return before;
  if (log.of === "hook") {
    return {
      ...before,
      latest: { ...latest, hookLayers: [...new Set([...latest.hookLayers, log.layer ?? ("other" as const)])] },
    };
  }
  const notLoaded = notLoadedAt(latest, settingsAt);
  return {
    ...before,
    latest: { ...latest, notLoaded },
    everNotLoaded: [...new Set([...(everNotLoaded ?? []), ...notLoaded])],
  };
}

const LOG_ORDER = ["startup", "hook", "plugin", "mcp"];

export function inventoryOf(facts: FactsByKind, before: Inventory, settingsBefore?: SettingsSnapshot): Inventory {
  const settingsAt = (at: number) => latestAt(facts.settings, at)?.text?.settings ?? settingsBefore;
  const logs = facts.seen
    .flatMap(({ at, inventory }) => (inventory ? { at, log: inventory } : []))
    .sort((a, b) => byTime(a, b) || LOG_ORDER.indexOf(a.log.of) - LOG_ORDER.indexOf(b.log.of));
  const { latest, ...rest } = logs.reduce((now, { log, at }) => afterLog(now, log, at, settingsAt), before);
  const isNews = ({ at }: Timed) => at >= (latest?.at ?? 0);
  // Only a hook brings a snapshot, so hooks have been switched on since the start.
  const hasHooksNow = latest?.notLoaded?.includes("all") && facts.settings.some(isNews);
  return {
    latest: latest && hasHooksNow ? { ...latest, notLoaded: [] } : latest,
    everNotLoaded: rest.everNotLoaded,
    failedNames: facts.row.filter(isNews).findLast((row) => row.failedMcpServers)?.failedMcpServers ?? rest.failedNames,
  };
}

/** Undefined where no source tells. `configured` runs from the lowest precedence to the highest. */
export function failedMcpServersOf(
  { latest, failedNames }: Inventory,
  configured: McpServer[] = [],
): FailedMcpServer[] | undefined {
  if (!latest?.notLoaded && !failedNames) return undefined;
  const scopes = new Map<string, string>(
    configured.flatMap(({ name, layer, disabled }) => (disabled ? [] : [[name, layer]])),
  );
  // Each retry is logged as another failure, so the logs tell that a scope has a failed server, but not how many.
  const failedScopes = [...new Set(latest?.failedScopes)];
  const evident = failedScopes.flatMap((scope) => {
    const names = [...scopes.keys()].filter((name) => scopes.get(name) === scope);
    return names.length === 1 ? names : [];
  });
  const named = [...new Set([...evident, ...(failedNames ?? [])])].map((name) => ({
    name,
    scope: scopes.get(name) ?? null,
  }));
  // A name whose scope is unknown may be from any.
  const unnamed = failedScopes
    .filter((scope) => !named.some((server) => server.scope !== null && server.scope === scope))
    .slice(named.filter(({ scope }) => scope === null).length);
  return [...named, ...unnamed.map((scope) => ({ name: null, scope }))];
}
