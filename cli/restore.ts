import { createReadStream, rmSync, statSync } from "node:fs";
import { Command } from "commander";
import { importProgressDir } from "@/collector/paths";
import { counted } from "@/lib/common/wording";
import { checkPostgres } from "@/lib/server/db/check-postgres";
import { explainFailure, readEachTable, UnusableDatabase } from "@/lib/server/db/embedded/damage";
import { connectDatabase, type DatabaseLocation } from "@/lib/server/db/open";
import { hashSecret } from "@/lib/server/team/secrets";
import { isServed } from "@/lib/server/upkeep/backup/is-served";
import { type RestoreSummary, restoreBackup } from "@/lib/server/upkeep/backup/restore-backup";
import { restoreOverDamage } from "@/lib/server/upkeep/backup/restore-over-damage";
import type { ServerToken } from "@/lib/server/upkeep/backup/server-tokens";
import { prepareHome, tryLockHome } from "./server/home";
import { readLocalServer } from "./server/local-server";
import { configuredLocation, describeLocation } from "./server/location";

const STILL_RUNNING = "Hookscope is running on this data. Stop it, restore, then start it again.";
const NEXT = `Run \`hookscope start\` to serve it. Everyone signs in again.
To add what happened since, run \`hookscope import --again\` on each machine that has the transcripts.
That also sends a machine's sessions from before it was connected.`;

const FORGOTTEN = `Its record of who was shut out could not be read. Tokens that were revoked and people who were suspended or
deleted after the backup have access again, so check Settings → People and Tokens.`;

async function restoreInPlace(location: DatabaseLocation, file: string, replace: boolean): Promise<RestoreSummary> {
  const db = await connectDatabase(location);
  try {
    if (location.databaseUrl) {
      await checkPostgres(db);
      if (await isServed(db)) throw new Error(STILL_RUNNING);
    } else {
      // Emptying a damaged table would work, and leave nothing to recover from.
      await readEachTable(db);
    }
    return await restoreBackup(db, createReadStream(file), { replace });
  } finally {
    await db.close();
  }
}

async function replaceDamaged(home: string, file: string, { reason }: UnusableDatabase): Promise<RestoreSummary> {
  const { summary, keptIn, hasKeptWithdrawals } = await restoreOverDamage(
    home,
    () => createReadStream(file),
    new Date(),
  );
  console.log(`The database could not be used (${reason}).\nIts files are kept in ${keptIn} until you delete them.`);
  if (!hasKeptWithdrawals) console.log(FORGOTTEN);
  return summary;
}

function warnOfTokens(serverTokens: ServerToken[]): void {
  const { token } = readLocalServer();
  const others = serverTokens.filter(({ hash }) => token === null || hash !== hashSecret(token));
  if (others.length === 0) return;
  console.log("\nWarning: the old server's own admin token still works here, and can read and change everything:");
  for (const { name, createdAt } of others) console.log(`  "${name}", made ${createdAt.toISOString()}`);
  console.log("Whoever has that server's home has it. Unless you still use it, revoke it under Settings → Tokens.");
}

async function restore(file: string, { replace = false }: { replace?: boolean }): Promise<void> {
  const stats = statSync(file, { throwIfNoEntry: false });
  if (!stats || stats.isDirectory()) throw new Error(`There is no file at ${file}.`);
  const location = configuredLocation();
  prepareHome(location.home);
  const lock = location.databaseUrl ? undefined : await tryLockHome();
  if (lock === null) throw new Error(STILL_RUNNING);

  try {
    const restored = await restoreInPlace(location, file, replace).catch((error) => {
      const failure = explainFailure(location, error);
      if (!(replace && failure instanceof UnusableDatabase)) throw failure;
      return replaceDamaged(location.home, file, failure);
    });
    // Else `import` would take what came after the backup for stored, and skip it.
    rmSync(importProgressDir(), { recursive: true, force: true });
    const { createdAt, sessions, serverTokens } = restored;
    console.log(
      `Restored the backup of ${createdAt} with ${counted(sessions, "session")} into ${describeLocation(location)}.`,
    );
    console.log(NEXT);
    warnOfTokens(serverTokens);
  } finally {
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
