import { hash } from "node:crypto";
import type { SnapshotRow } from "@/lib/model/rows";
import { hooksDisabled } from "@/lib/rules/in-force";
import type { Story } from "../story";

/** One row for each record of the settings. It stays, without them, once they have expired. */
export function snapshotsOf({ facts, verdicts }: Story): SnapshotRow[] {
  return facts.settings.flatMap(({ at, recordId, text }) => {
    const settings = text?.settings;
    const verdict = verdicts.of(
      `settings ${recordId}`,
      at,
      () => settings && { hooksDisabled: hooksDisabled(settings) !== "none" },
    );
    return verdict ? { at, settings, digest: settings && hash("sha1", JSON.stringify(settings)), ...verdict } : [];
  });
}
