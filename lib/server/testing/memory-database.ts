import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { PGlite } from "@electric-sql/pglite";
import writeFileAtomic from "write-file-atomic";
import manifest from "@/package.json";
import { serveBridge } from "../db/embedded/bridge";
import { bridgePoolConfig } from "../db/embedded/socket-config";
import { packagePath } from "../package-root";

const version = manifest.dependencies["@electric-sql/pglite"];
const template = packagePath("node_modules", ".cache", "hookscope", `pglite-${version}.tar`);

/** Starting an engine takes a second and emptying one a few milliseconds, so a test file reuses them. */
const spareEngines: PGlite[] = [];

async function startEngine(): Promise<PGlite> {
  if (fs.existsSync(template)) return PGlite.create({ loadDataDir: new Blob([fs.readFileSync(template)]) });
  const engine = await PGlite.create();
  const archive = await engine.dumpDataDir("none");
  fs.mkdirSync(path.dirname(template), { recursive: true });
  await writeFileAtomic(template, Buffer.from(await archive.arrayBuffer()));
  return engine;
}

/** An empty PGlite in this process, behind the same bridge as in production. */
export async function createMemoryDatabase() {
  const engine = spareEngines.pop() ?? (await startEngine());
  const folder = fs.mkdtempSync(path.join(os.tmpdir(), "hookscope-db-"));
  const socket = path.join(folder, "socket");
  const bridge = await serveBridge(engine, socket);
  return {
    config: bridgePoolConfig(socket),
    async drop() {
      await bridge.close();
      fs.rmSync(folder, { recursive: true });
      await engine.exec("DROP SCHEMA IF EXISTS figures, content, public CASCADE; CREATE SCHEMA public");
      spareEngines.push(engine);
    },
  };
}
