import fs from "node:fs";
import path from "node:path";
import { PGlite } from "@electric-sql/pglite";
import { codeOf } from "@/lib/common/errors";

/** The major version of Postgres in the pinned PGlite. It cannot open the data of another. */
const POSTGRES_MAJOR = "19";

const SETTINGS = {
  fsync: "on",
  // PGlite's fdatasync does nothing.
  wal_sync_method: "fsync",
  // The operating system caches the files too.
  shared_buffers: "24MB",
  work_mem: "16MB",
  random_page_cost: "1.1",
  // ANALYZE holds the one session, for a time in proportion to this.
  default_statistics_target: "20",
  min_wal_size: "32MB",
  max_wal_size: "256MB",
  TimeZone: "UTC",
};

interface NodeFileSystem {
  stream_ops: { fsync?(stream: { nfd: number }): number };
}

const WASI_EIO = 29;

function fsyncOrErrno(descriptor: number): number {
  try {
    fs.fsyncSync(descriptor);
    return 0;
  } catch (error) {
    // Windows cannot flush a folder, and has no need to.
    return process.platform === "win32" && codeOf(error) === "EPERM" ? 0 : WASI_EIO;
  }
}

/** As shipped, PGlite's file system ignores fsync. It is added before Postgres starts, so that recovery has it too. */
const realFsync = {
  name: "fsync",
  setup: async (_engine: unknown, options: { preRun: unknown[] }) => {
    const addFsync = ({ NODEFS }: { NODEFS: NodeFileSystem }) => {
      NODEFS.stream_ops.fsync = (stream) => fsyncOrErrno(stream.nfd);
    };
    return { emscriptenOpts: { ...options, preRun: [...options.preRun, addFsync] } };
  },
};

function flush(file: string): void {
  const descriptor = fs.openSync(file, fs.statSync(file).isDirectory() ? "r" : "r+");
  const errno = fsyncOrErrno(descriptor);
  fs.closeSync(descriptor);
  if (errno !== 0) throw new Error(`Cannot flush ${file} to disk.`);
}

/** Builds the folder under another name, so that it either exists whole or not at all. */
export async function createDataFolder(dataFolder: string): Promise<void> {
  const draft = `${dataFolder}.new`;
  fs.rmSync(draft, { recursive: true, force: true });
  await (await PGlite.create(draft)).close();
  for (const name of fs.readdirSync(draft, { recursive: true, encoding: "utf8" })) flush(path.join(draft, name));
  flush(draft);
  fs.renameSync(draft, dataFolder);
  flush(path.dirname(dataFolder));
}

/** PGlite swallows a stack overflow or a trap, and would go on with Postgres stopped in mid-step. */
function panicOnCrash({ Module }: PGlite, onPanic: (message: string) => void): void {
  const step = Module._PostgresMainLoopOnce;
  Module._PostgresMainLoopOnce = () => {
    try {
      step();
    } catch (error) {
      if (error instanceof RangeError || error instanceof WebAssembly.RuntimeError) onPanic(error.message);
      throw error;
    }
  };
}

export class OtherPostgresVersion extends Error {}

/** `onPanic` gets the message with which Postgres gives up, after which the engine must not be used. */
export async function openEngine(dataFolder: string, onPanic: (message: string) => void): Promise<PGlite> {
  const major = fs.readFileSync(path.join(dataFolder, "PG_VERSION"), "utf8").trim();
  if (!/^\d+$/.test(major)) throw new Error("its file PG_VERSION holds no version");
  if (major !== POSTGRES_MAJOR) {
    throw new OtherPostgresVersion(
      `${dataFolder} holds Postgres ${major} data, and this Hookscope embeds Postgres ${POSTGRES_MAJOR}. ` +
        "Run `hookscope backup` with the version that wrote it, then `hookscope restore` on a new home with this one.",
    );
  }
  const engine = await PGlite.create(dataFolder, {
    extensions: { realFsync },
    startParams: [
      ...PGlite.defaultStartParams.filter((parameter) => parameter !== "-F"),
      ...Object.entries(SETTINGS).flatMap(([name, value]) => ["-c", `${name}=${value}`]),
    ],
    onStderr(line) {
      const message = /^[^"]*? (?:PANIC|FATAL): +(.*)/.exec(line)?.[1];
      if (message) onPanic(message);
      return true;
    },
  });
  panicOnCrash(engine, onPanic);
  return engine;
}
