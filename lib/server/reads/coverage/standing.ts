import { COVERAGE_STATUSES, type CoverageReason, type CoverageStatus, type UnknownReason } from "@/lib/model/coverage";
import type { NotLoaded } from "@/lib/model/inventory";
import type { Declaration, Declared } from "@/lib/rules/declarations";
import { covers, type ItemKey, overlaps } from "@/lib/rules/item-id";
import type { CoveredSession } from "./load-records";

/** Whether an item is in force, why not, and the declaration that this rests on. */
export interface Standing {
  status: CoverageStatus;
  reason?: CoverageReason;
  declaration?: Declaration;
}

export const familyIn = (settings: Declared, { family }: ItemKey): Declaration[] => settings.byFamily.get(family) ?? [];

export const isInForceAmong = (family: Declaration[], wanted: ItemKey): boolean =>
  covers(
    family.filter(({ off }) => !off),
    wanted,
  );

/** `family` stands in for what the settings themselves declare of the item. */
export function standingIn(
  settings: Declared | UnknownReason,
  wanted: ItemKey,
  notLoaded: NotLoaded[] = [],
  family = typeof settings === "string" ? [] : familyIn(settings, wanted),
): Standing {
  const fitting = family.filter((declaration) => overlaps(declaration, wanted));
  const isLoaded = ({ layer }: Declaration) => !notLoaded.includes("all") && !notLoaded.includes(layer);
  const working = fitting.filter((declaration) => !declaration.off && isLoaded(declaration));
  if (covers(working, wanted)) return { status: "has", declaration: working.at(-1) };
  const declaration = fitting.findLast(({ off }) => !off);
  const isHook = wanted.kind === "hook";
  // Telemetry lists hooks alone. Where those of a file were left out, the rest of it may or may not have been.
  if (isInForceAmong(fitting, wanted)) {
    return { status: isHook ? "without" : "unknown", reason: isHook ? "not_loaded" : "maybe_not_loaded", declaration };
  }
  if (typeof settings === "string") {
    return isHook && notLoaded.includes("all")
      ? { status: "without", reason: "not_loaded" }
      : { status: "unknown", reason: settings };
  }
  if (settings.unknownKinds.includes(wanted.kind)) return { status: "unknown", reason: "old_collector" };
  const off = fitting.findLast((each) => each.off);
  if (off) return { status: "without", reason: off.off, declaration: off };
  return { status: "without", reason: isHook && family.length > 0 ? "other_matcher" : "absent" };
}

export const worstOf = (statuses: CoverageStatus[]): CoverageStatus =>
  COVERAGE_STATUSES.find((status) => statuses.includes(status)) ?? "unknown";

/** A session was without an item if it was at any time. */
export const statusOfSession = ({ settings, everNotLoaded }: CoveredSession, wanted: ItemKey): CoverageStatus =>
  worstOf(settings.map((each) => standingIn(each, wanted, everNotLoaded).status));
