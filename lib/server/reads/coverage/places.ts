// A place is a project on one of a person's machines. Whether they have an item now is judged there.
import { groupBy } from "@/lib/common/lists";
import type { UnknownReason } from "@/lib/model/coverage";
import { type Declaration, type Declared, isMachineWide } from "@/lib/rules/declarations";
import { covers, type ItemKey } from "@/lib/rules/item-id";
import type { CoveredSession, Snapshot } from "./load-records";
import { familyIn, isInForceAmong, type Standing, standingIn } from "./standing";

export type KnownSnapshot = Snapshot & { declared: Declared };

/** Two homes on one host, as in containers, are two machines. */
const machineKey = ({ personId, machine }: Pick<Snapshot, "personId" | "machine">, declared?: Declared): string =>
  `${personId}\n${machine}\n${declared?.configDir}`;

/** Each machine's snapshots, in order. */
export const byMachine = (snapshots: Snapshot[]): Map<string, KnownSnapshot[]> =>
  groupBy(
    snapshots.filter((snapshot): snapshot is KnownSnapshot => snapshot.declared !== null),
    (snapshot) => machineKey(snapshot, snapshot.declared),
  );

export interface Place {
  /** The latest one there. */
  session: CoveredSession;
  settings: Declared | UnknownReason;
  /** Its machine's snapshots, from every project. */
  history: KnownSnapshot[];
}

const settingsOf = ({ settings }: CoveredSession) => settings.at(-1) ?? "not_recorded";

function declaredOf(session: CoveredSession): Declared | undefined {
  const settings = settingsOf(session);
  return typeof settings === "string" ? undefined : settings;
}

/** Telemetry names no machine and no project, so a session that lacks those may be from any. */
const mayShareMachine = (session: CoveredSession, later: CoveredSession): boolean =>
  later.lastAt > session.lastAt && (session.machine === null || session.machine === later.machine);

/** One person's places. A session without settings counts until a later one, in the same place, has them. */
export function placesOf(sessions: CoveredSession[], histories: Map<string, KnownSnapshot[]>): Place[] {
  const keyOf = (session: CoveredSession) => machineKey(session, declaredOf(session));
  const latest = [...new Map(sessions.map((session) => [`${keyOf(session)}\n${session.project}`, session])).values()];
  const known = latest.filter(declaredOf);
  return latest.flatMap((session) => {
    const later = declaredOf(session) ? [session] : known.filter((other) => mayShareMachine(session, other));
    const isReplaced = (other: CoveredSession) => other !== session && [null, other.project].includes(session.project);
    if (later.some(isReplaced)) return [];
    const keys = [...new Set(later.map(keyOf))];
    const history = keys.length === 1 ? histories.get(keys[0] ?? "") : undefined;
    return { session, settings: settingsOf(session), history: history ?? [] };
  });
}

/** What has since been added to the user's or the managed settings, or removed from them, holds here too. */
export function standingAt({ session, settings, history }: Place, wanted: ItemKey): Standing {
  const own = typeof settings === "string" ? [] : familyIn(settings, wanted);
  const latest = history.at(-1);
  const isNewer = latest && latest.at > session.settingsAt && !latest.declared.unknownKinds.includes(wanted.kind);
  // The collector was there and recorded nothing, as happens in a project that switches hooks off.
  const mayRunNoHooks = settings === "not_recorded" && history.some(({ at }) => at < session.lastAt);
  if (!isNewer || (mayRunNoHooks && wanted.kind === "hook")) {
    return standingIn(settings, wanted, session.notLoaded, own);
  }
  const wide = familyIn(latest.declared, wanted).filter(isMachineWide);
  if (covers(wide, wanted) === covers(own.filter(isMachineWide), wanted)) {
    return standingIn(settings, wanted, session.notLoaded, own);
  }
  const hooksOff = typeof settings !== "string" && wanted.kind === "hook" ? settings.userHooksOff : undefined;
  const here = wide.map((each): Declaration => (each.layer === "user" && hooksOff ? { ...each, off: hooksOff } : each));
  return standingIn(settings, wanted, session.notLoaded, [...here, ...own.filter((each) => !isMachineWide(each))]);
}

/** The start of the unbroken run of snapshots that have the item, and whether none is known before it. */
export function heldSince({ session, history }: Place, wanted: ItemKey, declaration: Declaration) {
  const isWide = isMachineWide(declaration);
  const relevant = history.filter(
    ({ project, declared }) => (isWide || project === session.project) && !declared.unknownKinds.includes(wanted.kind),
  );
  const lastWithout = relevant.findLastIndex(({ project, declared }) => {
    const family = familyIn(declared, wanted);
    return project === session.project
      ? !isInForceAmong(family, wanted)
      : !covers(family.filter(isMachineWide), wanted);
  });
  return { at: relevant[lastWithout + 1]?.at, isFirstRecord: lastWithout < 0 };
}
