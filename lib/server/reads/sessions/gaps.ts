import { MOD_EVENTS } from "@/lib/model/hook-event-names";
import type { SessionGap } from "@/lib/model/session-status";
import { type Sql, sql } from "@/lib/server/db";

/** `known.disabled` is null where no settings were recorded. */
export const SESSIONS_WITH_SETTINGS = sql`sessions s LEFT JOIN (
  SELECT session_id AS known_id, bool_or(hooks_disabled) AS disabled, bool_or(rejected) AS rejected,
    bool_or(has_mods) AS mods
  FROM snapshots GROUP BY 1
) known ON known_id = s.session_id`;

/** Conditions on SESSIONS_WITH_SETTINGS. */
export const GAP_CONDITIONS: Record<SessionGap, Sql> = {
  bypassing: sql`'bypassPermissions' = ANY (permission_modes)`,
  hooksDisabled: sql`known.disabled`,
  settingsRejected: sql`known.rejected`,
  // Materialised for Citus, as in mayRead.
  withMods: sql`(known.mods OR s.session_id IN (
    WITH modded AS MATERIALIZED (SELECT session_id FROM blocks WHERE event = ANY (${MOD_EVENTS})) TABLE modded))`,
  withoutHooks: sql`'hook' <> ALL (sources)`,
  withoutTranscript: sql`'transcript' <> ALL (sources) AND prompts > 0`,
  withoutSnapshot: sql`known.disabled IS NULL AND blocks > 0`,
};

/** For the table `sessions s`. */
export const hasGap = (gap: SessionGap): Sql =>
  sql`s.session_id IN (SELECT s.session_id FROM ${SESSIONS_WITH_SETTINGS} WHERE ${GAP_CONDITIONS[gap]})`;
