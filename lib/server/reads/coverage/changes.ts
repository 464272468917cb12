import { memoise } from "@/lib/common/memoise";
import type { SettingsChange } from "@/lib/model/api/coverage";
import type { OffReason } from "@/lib/model/coverage";
import { type Declaration, type Declared, isMachineWide } from "@/lib/rules/declarations";
import type { KnownSnapshot } from "./places";
import { familyIn, isInForceAmong } from "./standing";

export interface Change {
  type: SettingsChange["type"];
  reason?: OffReason;
  declaration: Declaration;
  before: KnownSnapshot;
  after: KnownSnapshot;
  /** It holds in every project on the machine. */
  isWide: boolean;
  /** The item was in force, and nothing else stands in for it. */
  isLoss: boolean;
}

/** One declaration of each item in each layer, a working one where there is a choice. */
function byLayerAndId({ all }: Declared, other: Declared): Map<string, Declaration> {
  const comparable = all.filter(({ kind }) => !other.unknownKinds.includes(kind));
  const ordered = [...comparable.filter(({ off }) => off), ...comparable.filter(({ off }) => !off)];
  return new Map(ordered.map((declaration) => [`${declaration.layer} ${declaration.item.id}`, declaration]));
}

type Difference = Pick<Change, "type" | "reason" | "declaration" | "isWide" | "isLoss">;

function differences(before: Declared, after: Declared): Difference[] {
  const [old, now] = [byLayerAndId(before, after), byLayerAndId(after, before)];
  return [...new Map([...old, ...now])].flatMap(([key, declaration]): Difference | [] => {
    const [was, is] = [old.get(key), now.get(key)];
    if (was && is && !was.off === !is.off) return [];
    const isWide = isMachineWide(declaration) && !(was && is);
    // A project's own copy of a rule does not make up for the loss of the user's in other projects.
    const standIns = familyIn(after, declaration).filter((other) => !isWide || isMachineWide(other));
    const isLoss = was !== undefined && !was.off && !isInForceAmong(standIns, declaration);
    const found = { declaration, isWide, isLoss };
    if (was && is) return { ...found, type: is.off ? "switched_off" : "switched_on", reason: is.off };
    // What an unreadable file holds is unknown, but none of it applies.
    if (!is && after.unreadableLayers.includes(declaration.layer))
      return { ...found, type: "switched_off", reason: "file_rejected" };
    if (!was && before.unreadableLayers.includes(declaration.layer)) return { ...found, type: "switched_on" };
    return { ...found, type: is ? "added" : "removed" };
  });
}

/**
 * The changes on one machine. The user's and the managed settings are compared with the machine's last snapshot, and
 * all else with the last from the same folder, so that going from one project or worktree to another changes nothing.
 */
export function changesOn(history: KnownSnapshot[], fromMs = -Infinity): Change[] {
  const lastInFolder = new Map<string, KnownSnapshot>();
  const compare = memoise((before: Declared) => memoise((after: Declared) => differences(before, after)));
  const between = (before: KnownSnapshot | undefined, after: KnownSnapshot, isWide: boolean): Change[] => {
    if (!before || before.declared === after.declared || after.at < fromMs) return [];
    const found = compare(before.declared)(after.declared);
    return found.flatMap((difference) => (difference.isWide === isWide ? { ...difference, before, after } : []));
  };
  return history.flatMap((snapshot, index) => {
    const inFolder = lastInFolder.get(snapshot.declared.projectDir);
    lastInFolder.set(snapshot.declared.projectDir, snapshot);
    return [...between(history[index - 1], snapshot, true), ...between(inFolder, snapshot, false)];
  });
}
