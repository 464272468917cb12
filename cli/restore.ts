import { createReadStream, rmSync, statSync } from "node:fs";
import { Command } from "commander";
import { importProgressDir } from "@/collector/paths";
import { restoreBackup } from "@/lib/server/backup/restore-backup";
import { connectDatabase } from "@/lib/server/db/open";
import { prepareHome, tryLockHome } from "./server/home";
import { configuredLocation } from "./server/location";

async function restore(file: string, { replace }: { replace?: boolean }): Promise<void> {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats || stats.isDirectory()) throw new Error(`There is no file at ${file}.`);
  const location = configuredLocation();
  prepareHome(location.home);
  const lock = location.databaseUrl ? undefined : await tryLockHome(location.home);
  if (lock === null) throw new Error("Hookscope is running on this data. Stop it, restore, then start it again.");

  const db = await connectDatabase(location);
  try {
    const { createdAt, sessions } = await restoreBackup(db, createReadStream(file), { replace });
    // Else `import` would take what came after the backup for stored, and skip it.
    rmSync(importProgressDir(), { recursive: true, force: true });
    console.log(`Restored the backup of ${createdAt} (sessions: ${sessions}). Run \`hookscope start\` to serve it.`);
    console.log("To add what happened since, run `hookscope import --again` on each machine that has the transcripts.");
  } finally {
    await db.close();
    lock?.release();
  }
}

export const restoreCommand = new Command("restore")
  .description("load a backup into the embedded database or a Postgres server")
  .argument("<file>", "a file from `hookscope backup`")
  .option("--replace", "discard the sessions, people and settings that the database holds")
  .addHelpText(
    "after",
    "\nExample:\n  HOOKSCOPE_DATABASE_URL=postgresql://db.example.com/hookscope hookscope restore monday.backup",
  )
  .action(restore);
