import { createReadStream, rmSync, statSync } from "node:fs";
import { Command } from "commander";
import { importProgressDir } from "@/collector/paths";
import { counted } from "@/lib/common/wording";
import { isServed } from "@/lib/server/backup/is-served";
import { restoreBackup } from "@/lib/server/backup/restore-backup";
import { checkPostgres } from "@/lib/server/db/check-postgres";
import { connectDatabase } from "@/lib/server/db/open";
import { prepareHome, tryLockHome } from "./server/home";
import { configuredLocation, describeLocation } from "./server/location";

const STILL_RUNNING = "Hookscope is running on this data. Stop it, restore, then start it again.";
const NEXT = `Run \`hookscope start\` to serve it. Everyone signs in again.
To add what happened since, run \`hookscope import --again\` on each machine that has the transcripts.
That also sends a machine's sessions from before it was connected.`;

async function restore(file: string, { replace }: { replace?: boolean }): Promise<void> {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats || stats.isDirectory()) throw new Error(`There is no file at ${file}.`);
  const location = configuredLocation();
  prepareHome(location.home);
  const lock = location.databaseUrl ? undefined : await tryLockHome(location.home);
  if (lock === null) throw new Error(STILL_RUNNING);

  const db = await connectDatabase(location);
  try {
    if (location.databaseUrl) {
      await checkPostgres(db);
      if (await isServed(db)) throw new Error(STILL_RUNNING);
    }
    const { createdAt, sessions } = await restoreBackup(db, createReadStream(file), { replace });
    // Else `import` would take what came after the backup for stored, and skip it.
    rmSync(importProgressDir(), { recursive: true, force: true });
    console.log(
      `Restored the backup of ${createdAt} with ${counted(sessions, "session")} into ${describeLocation(location)}.`,
    );
    console.log(NEXT);
  } finally {
    await db.close();
    lock?.release();
  }
}

export const restoreCommand = new Command("restore")
  .description("load a backup, with the server stopped")
  .argument("<file>", "a file from `hookscope backup`")
  .option("--replace", "discard the sessions, people and settings that the database holds")
  .addHelpText(
    "after",
    "\nExamples:\n  hookscope restore monday.backup --replace\n  HOOKSCOPE_DATABASE_URL=postgresql://db.example.com/hookscope hookscope restore monday.backup",
  )
  .action(restore);
