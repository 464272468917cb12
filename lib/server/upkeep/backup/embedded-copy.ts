import fs from "node:fs";
import path from "node:path";
import { sumOf } from "@/lib/common/lists";
import { tryLock } from "@/lib/common/local-socket";
import { type Db, sql } from "@/lib/server/db";
import { embeddedLayout } from "@/lib/server/db/embedded/layout";
import { connectEmbedded } from "@/lib/server/db/embedded/supervisor";

/** The copy must leave the running database room to write. */
const SPARE_BYTES = 512 * 1024 * 1024;

function listFiles(folder: string) {
  return fs.readdirSync(folder, { recursive: true, encoding: "utf8" }).flatMap((name) => {
    // Outside a transaction, the database may remove a file at any time.
    const stats = fs.statSync(path.join(folder, name), { throwIfNoEntry: false });
    return stats ? [{ name, isFolder: stats.isDirectory(), bytes: stats.size }] : [];
  });
}

function hasRoomToCopy(folder: string): boolean {
  const { bavail, bsize } = fs.statfsSync(folder);
  return bavail * bsize > sumOf(listFiles(folder), ({ bytes }) => bytes) + SPARE_BYTES;
}

/** The engine does nothing else while a transaction is open, so its files stand still. */
function copyFiles(db: Db, from: string, to: string): Promise<void> {
  return db.transaction(async (tx) => {
    await tx.query(sql`CHECKPOINT`);
    for (const { name, isFolder } of listFiles(from)) {
      const target = path.join(to, name);
      fs.mkdirSync(isFolder ? target : path.dirname(target), { recursive: true, mode: 0o700 });
      if (isFolder) continue;
      fs.copyFileSync(path.join(from, name), target, fs.constants.COPYFILE_FICLONE);
      // A silent transaction is cut off.
      await tx.query(sql`SELECT`);
    }
  });
}

/**
 * Runs a long read on a copy of the embedded database, which serves one transaction at a time. Others then wait only
 * while the files are copied. `read` also gets the copy's home. Without room for a copy, it gets the original.
 */
export async function withEmbeddedCopy<T>(
  db: Db,
  home: string,
  read: (db: Db, home: string) => Promise<T>,
  purpose: "backup" | "query" = "backup",
): Promise<T> {
  const { data, copies } = embeddedLayout(home);
  const copyHome = copies[purpose];
  const lock = await tryLock(`${copyHome}.lock`);
  if (!lock) throw new Error(`Another ${purpose} of this data is under way. Wait for it to end.`);
  const removeCopy = () => fs.rmSync(copyHome, { recursive: true, force: true });
  process.once("exit", removeCopy);
  try {
    removeCopy();
    if (!hasRoomToCopy(data)) return await read(db, home);
    await copyFiles(db, data, embeddedLayout(copyHome).data);
    const copy = await connectEmbedded(copyHome);
    return await read(copy, copyHome).finally(() => copy.close());
  } finally {
    process.off("exit", removeCopy);
    removeCopy();
    lock.release();
  }
}
