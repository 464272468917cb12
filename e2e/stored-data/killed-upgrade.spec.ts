import { hookStream } from "@/bench/workloads/hook-stream";
import { queueRebuild } from "@/lib/server/store";
import { tallyRecords, writeBrotliDatabase } from "@/lib/server/testing/brotli-database";
import { expect, type Product, test } from "../support";
import { childrenOf } from "../support/processes";

const EVENTS = 20_000;

const shownPercents = ({ output }: Product) =>
  Array.from(output.matchAll(/Upgrading the database: (\d+)%/g), (match) => Number(match[1]));

/** Kills the server and its embedded database once the upgrade has come this far. */
async function killAt(product: Product, percent: number): Promise<void> {
  const started = product.start();
  const server = product.process;
  server.stderr.on("data", () => {
    if (server.killed || !shownPercents(product).some((shown) => shown >= percent)) return;
    for (const pid of childrenOf(server.pid)) process.kill(pid, "SIGKILL");
    server.kill("SIGKILL");
  });
  await expect(started).rejects.toThrow("hookscope start exited");
}

test("an upgrade that is killed goes on where it was, and loses no record", async ({ newProduct }) => {
  const product = newProduct();
  const lines = [...hookStream({ seed: 1, events: EVENTS, first: 1 })];
  const written = await product.withDb((db) => writeBrotliDatabase(db, lines));

  await killAt(product, 30);
  await killAt(product, 70);
  expect(shownPercents(product)[0]).toBeGreaterThan(30);
  // All is converted, and the old payloads are being dropped.
  await killAt(product, 100);
  await product.start();

  expect(await product.withDb(tallyRecords)).toEqual({ ...written, records: EVENTS });
  expect(await product.send(lines.slice(0, 500))).toMatchObject({ accepted: 0, duplicates: 500 });
  await product.withDb(queueRebuild);
  await product.settled();
  expect(await product.list("/api/v1/sessions?")).toHaveLength(new Set(lines.map((l) => l.payload.session_id)).size);
  expect(await product.json("/api/health")).toMatchObject({ setAside: 0 });
});
