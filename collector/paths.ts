import { homedir } from "node:os";
import { join, resolve } from "node:path";

export const DEFAULT_PORT = 4747;
export const DEFAULT_HOST = "127.0.0.1";

export const defaultHome = () => resolve(homedir(), ".hookscope");
export const hookscopeHome = () => resolve(process.env.HOOKSCOPE_HOME || defaultHome());

const inHome =
  (...parts: string[]) =>
  () =>
    join(hookscopeHome(), ...parts);

/** Written by `hookscope start`: the owner's API token, the local collector's ingest-only token, and the address. */
export const tokenFile = inHome("token");
export const ingestTokenFile = inHome("ingest-token");
export const urlFile = inHome("url");
export const lastStartFile = inHome("last-start.json");
/** There while the home's data is on a Postgres server. It is empty, since the address holds a password. */
/** Holds the URL of the Postgres server that the home was last served from. 0.2.0 left it empty. */
export const postgresUrlFileIn = (home: string) => join(home, "uses-postgres");
/** Sockets, held by the server that uses the embedded database and by the one whose address is in `urlFile`. */
export const serverLockFile = inHome("server.lock");
export const urlLockFile = inHome("url.lock");
/** The output of a server in the background, and of the login service. */
export const serverLogFile = inHome("server.log");

export const serviceDir = inHome("service");
export const serviceFile = inHome("service", "settings.json");
export const sparePackageDir = inHome("service", "package");
export const serviceLockFile = inHome("service.lock");

/** The person's own privacy settings, their team server, and that server's last answer to the heartbeat. */
export const configFile = inHome("collector.json");
export const connectionFile = inHome("connection.json");
export const policyFile = inHome("policy.json");
/** A token that reads from a team's server, with that server's address. */
export const readTokenFile = inHome("read-token.json");

/** The installed copy of the collector, which outlives the checkout or npx cache it came from. */
export const binDir = inHome("bin");
export const backupsDir = inHome("backups");
export const stateDir = inHome("collector");
export const unknownKindsFile = inHome("collector", "unknown-rows");
export const historyFile = inHome("collector", "history.json");
/** There while the person has chosen the local server, which a plugin's connection must not undo. */
export const choseLocalFile = inHome("collector", "chose-local");
export const sessionsDir = (...parts: string[]) => inHome("collector", "sessions", ...parts)();
/** What the person has agreed to about following, and a file for each follower that runs. */
export const followingFile = inHome("collector", "following.json");
export const followersDir = inHome("collector", "followers");
export const noticesDir = inHome("collector", "notices");
/** The plan limits that each session's status line recorded last. */
export const lastLimitsDir = inHome("collector", "limits");
export const importProgressDir = inHome("collector", "imports");

/** The hook script names these too. */
export const spoolDir = inHome("spool");
export const inboxDir = inHome("spool", "inbox");
export const setAsideDir = inHome("spool", "set-aside");
export const spoolFullFile = inHome("spool", "full");
export const droppedFile = inHome("spool", "dropped");
export const leaseFile = inHome("spool", "uploader.lease");
export const startingFile = inHome("spool", "uploader.starting");

export const claudeConfigDir = () => resolve(process.env.CLAUDE_CONFIG_DIR || join(homedir(), ".claude"));
export const claudeSettingsFile = () => join(claudeConfigDir(), "settings.json");
export const claudeProjectsDir = () => join(claudeConfigDir(), "projects");
