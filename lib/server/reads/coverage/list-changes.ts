import { compareText } from "@/lib/common/lists";
import type { CoverageQuery, SettingsChange } from "@/lib/model/api/coverage";
import type { Page } from "@/lib/model/api/page";
import { ITEM_KINDS } from "@/lib/model/coverage";
import { FACETS } from "@/lib/model/facet";
import { isGuard } from "@/lib/rules/items";
import type { Queryable } from "@/lib/server/db";
import { isRequiredIn, loadRequirements } from "@/lib/server/watch/requirements";
import { rankedPage } from "../ranked-page";
import { itemFilter } from "./catalog";
import { changesOn } from "./changes";
import { loadSessions, loadSnapshots, type Reader } from "./load-records";
import { byMachine } from "./places";

/** The changes in the period: those that weaken first, and then the newest. */
export async function listChanges(db: Queryable, reader: Reader, query: CoverageQuery): Promise<Page<SettingsChange>> {
  const [snapshots, requirements] = await Promise.all([loadSnapshots(db, reader, query), loadRequirements(db)]);
  const isNarrowed = query.session || FACETS.some((facet) => query[facet]);
  const sessions = isNarrowed ? await loadSessions(db, reader, query, snapshots) : undefined;
  const kept = sessions && new Set(sessions.map(({ sessionId }) => sessionId));
  const isWanted = itemFilter(query);
  const changes = [...byMachine(snapshots).values()]
    .filter((history) => !kept || history.some(({ sessionId }) => kept.has(sessionId)))
    .flatMap((history) => changesOn(history, query.from ? Date.parse(query.from) : undefined))
    .filter(({ isWide, after }) => !kept || (isWide && !query.session) || kept.has(after.sessionId))
    .filter(({ declaration }) => isWanted(declaration.item))
    .map(({ type, reason = null, declaration: { item, layer }, before, after, isWide, isLoss }): SettingsChange => {
      const { personId, person, machine, sessionId, project } = after;
      const isRequired = requirements.some((each) => each.id === item.id && (isWide || isRequiredIn(each, project)));
      return {
        at: new Date(after.at).toISOString(),
        lastSeenBefore: new Date(before.at).toISOString(),
        type,
        reason,
        weakens: isLoss && (isGuard(item) || isRequired),
        item,
        layer,
        personId,
        person,
        machine,
        project: isWide ? null : project,
        sessionId,
      };
    })
    .sort(
      (a, b) =>
        Number(b.weakens) - Number(a.weakens) ||
        compareText(b.at, a.at) ||
        ITEM_KINDS.indexOf(a.item.kind) - ITEM_KINDS.indexOf(b.item.kind) ||
        compareText(a.sessionId + a.item.id, b.sessionId + b.item.id),
    );
  return rankedPage(query).slice(changes);
}
