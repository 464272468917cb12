import { type Db, type Queryable, sql } from "@/lib/server/db";
import { audit } from "@/lib/server/team/audit";
import type { Viewer } from "@/lib/server/team/viewer";
import { writeSetting } from ".";

const SETTINGS_LOCK = 4747_0010;

interface Setting<T> {
  key: string;
  load(db: Queryable): Promise<T>;
  /** Throws if the value cannot be used. */
  check?(value: T): void;
  /** Gives the value as it is to be stored. */
  tidy?(value: T): T;
  /** What the audit log gets in place of a value that holds a secret. */
  detail?(value: T): object;
}

/** A whole new value, or one made from the stored value. */
export type Change<T> = T | ((stored: T) => T);

/** The change, and then what turns the names in it into stored ones. That may refuse those that are new. */
export const thenResolving =
  <T extends object>(change: Change<T>, resolve: (wanted: T, stored: T) => T) =>
  (stored: T): T =>
    resolve(typeof change === "function" ? change(stored) : change, stored);

/** Writes a setting and its audit entry together. Changes take turns, so that none builds on a value that is gone. */
export function changeSetting<T extends object>(
  db: Db,
  viewer: Viewer,
  setting: Setting<T>,
  change: Change<T>,
): Promise<T> {
  return db.transaction(async (tx) => {
    await tx.query(sql`SELECT pg_advisory_xact_lock(${SETTINGS_LOCK}::bigint)`);
    const wanted = typeof change === "function" ? change(await setting.load(tx)) : change;
    setting.check?.(wanted);
    const value = setting.tidy?.(wanted) ?? wanted;
    await writeSetting(tx, setting.key, value);
    await audit(tx, viewer, "settings.changed", setting.key, setting.detail?.(value) ?? value);
    return value;
  });
}
