import { hash } from "node:crypto";
import type { SettingsSnapshot } from "@/lib/model/collector-event";
import type { SnapshotRow } from "@/lib/model/rows";
import { hooksDisabled } from "@/lib/rules/in-force";
import type { MergedFacts } from "../merge";

const gapsIn = (settings: SettingsSnapshot) => ({
  hooksDisabled: hooksDisabled(settings) !== "none",
  rejected: settings.files.some((file) => file.rejected || file.unreadable),
  hasMods: settings.files.some((file) => file.mod),
});

/** One row for each record of the settings. It stays, without them, once they have expired. */
export function snapshotsOf({ facts, verdicts }: MergedFacts): SnapshotRow[] {
  return facts.settings.flatMap(({ at, recordId, text }) => {
    const settings = text?.settings;
    const verdict = verdicts.of(`settings ${recordId}`, at, () => settings && gapsIn(settings));
    return verdict ? { at, settings, digest: settings && hash("sha1", JSON.stringify(settings)), ...verdict } : [];
  });
}
