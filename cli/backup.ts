import {
  accessSync,
  createWriteStream,
  existsSync,
  constants as fsConstants,
  renameSync,
  rmSync,
  statSync,
} from "node:fs";
import { constants } from "node:os";
import path from "node:path";
import { Command } from "commander";
import { isListening } from "@/lib/common/local-socket";
import { counted } from "@/lib/common/wording";
import type { Db } from "@/lib/server/db";
import { explainFailure } from "@/lib/server/db/embedded/damage";
import { embeddedLayout } from "@/lib/server/db/embedded/layout";
import { isDamage } from "@/lib/server/db/failures";
import { appliedMigrations, readMigrations, refuseUnknown } from "@/lib/server/db/migrate";
import { connectDatabase } from "@/lib/server/db/open";
import { listTables } from "@/lib/server/db/tables";
import { audit } from "@/lib/server/team/audit";
import { withEmbeddedCopy } from "@/lib/server/upkeep/backup/embedded-copy";
import { writeBackup } from "@/lib/server/upkeep/backup/write-backup";
import { configuredLocation, describeLocation, isNewEmbedded } from "./server/location";

const CHECK_LOCATION = "Set HOOKSCOPE_HOME or HOOKSCOPE_DATABASE_URL as the server has it.";

async function backUp(file: string, { force }: { force?: boolean }): Promise<void> {
  const location = configuredLocation();
  const { home, databaseUrl } = location;
  if (isNewEmbedded(location)) throw new Error(`There is no data in ${home}. ${CHECK_LOCATION}`);
  if (statSync(file, { throwIfNoEntry: false })?.isDirectory())
    throw new Error(`${file} is a folder. Name a file, such as ${path.join(file, "monday.backup")}.`);
  if (existsSync(file) && !force) throw new Error(`${file} exists. Give another name, or pass --force to replace it.`);
  if (!existsSync(path.dirname(file))) throw new Error(`The folder ${path.dirname(file)} does not exist.`);
  try {
    accessSync(path.dirname(file), fsConstants.W_OK);
  } catch {
    throw new Error(
      `This account may not write in ${path.resolve(path.dirname(file))}. Name a file in another folder.`,
    );
  }

  const isServing = !databaseUrl && (await isListening(embeddedLayout(home).socket));
  const draft = `${file}.${process.pid}.partial`;
  const write = (db: Db) =>
    writeBackup(db, createWriteStream(draft, { flags: "wx", mode: 0o600, flush: true }), new Date());
  // An interrupted backup leaves no copy of the data behind.
  process.once("exit", () => rmSync(draft, { force: true }));
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const)
    process.once(signal, () => process.exit(128 + constants.signals[signal]));

  // Not migrated: a backup that is taken for an upgrade must still suit the version before it.
  const db = await connectDatabase(location);
  try {
    if ((await listTables(db)).length === 0) throw new Error(`The database holds no Hookscope data. ${CHECK_LOCATION}`);
    refuseUnknown(await appliedMigrations(db), readMigrations());
    await audit(db, null, "data.exported", "backup");
    const { sessions } = await (isServing ? withEmbeddedCopy(db, home, write) : write(db));
    renameSync(draft, file);
    console.log(`Wrote ${file} with ${counted(sessions, "session")} from ${describeLocation(location)}.`);
    console.log("It holds prompts and tool output, so keep it private.");
  } catch (error) {
    throw isDamage(error) ? explainFailure(location, error) : error;
  } finally {
    await db.close();
  }
}

export const backupCommand = new Command("backup")
  .description("write all data to one file, while the server runs or not")
  .argument("[file]", "where to write; by default hookscope-TIME.backup in this folder")
  .option("--force", "replace the file if it exists")
  .addHelpText("after", "\nExample:\n  hookscope backup monday.backup")
  .action((file: string | undefined, options) =>
    backUp(file ?? `hookscope-${new Date().toISOString().slice(0, 19).replaceAll(":", "")}.backup`, options),
  );
