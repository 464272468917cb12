import fs from "node:fs";
import path from "node:path";
import type { Readable } from "node:stream";
import { tryLock } from "@/lib/common/local-socket";
import { UnusableDatabase } from "@/lib/server/db/embedded/damage";
import { embeddedLayout } from "@/lib/server/db/embedded/layout";
import { connectEmbedded } from "@/lib/server/db/embedded/supervisor";
import type { Db } from "@/lib/server/db/types";
import { restoreBackup } from "./restore-backup";
import { noteWithdrawnAccess } from "./withdrawn-access";

async function withEmbedded<T>(home: string, work: (db: Db) => Promise<T>): Promise<T> {
  const db = await connectEmbedded(home);
  return work(db).finally(() => db.close());
}

/** Restores into a new embedded database, which takes the damaged one's place only once it is whole. */
export async function restoreOverDamage(home: string, open: () => Readable, now: Date) {
  const { folder, data, lock } = embeddedLayout(home);
  const draftHome = path.join(folder, "restoring");
  const keptIn = path.join(folder, `damaged-${now.toISOString().replaceAll(":", "")}`);
  const removeDraft = () => fs.rmSync(draftHome, { recursive: true, force: true });
  const withdrawn = await withEmbedded(home, noteWithdrawnAccess).catch(() => undefined);
  removeDraft();
  try {
    const summary = await withEmbedded(draftHome, (db) => restoreBackup(db, open(), { withdrawn }));
    const held = await tryLock(lock);
    if (!held) throw new Error(`Another process uses ${folder}. Stop it and try again. Nothing was changed.`);
    fs.renameSync(data, keptIn);
    fs.renameSync(embeddedLayout(draftHome).data, data);
    held.release();
    return { summary, keptIn, hasKeptWithdrawals: withdrawn !== undefined };
  } catch (error) {
    // Advice on damage would be about the draft.
    throw error instanceof UnusableDatabase
      ? new Error(`Cannot make a new database in ${folder}: ${error.reason}.`)
      : error;
  } finally {
    removeDraft();
  }
}
