import { exec, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import { promisify } from "node:util";
import { attempt } from "@/lib/common/errors";
import { Random } from "@/lib/demo";
import { createServerDatabase } from "@/lib/server/testing/server-database";
import { expect, type Product, test } from "../support";
import { childrenOf } from "../support/processes";
import { expectIntact } from "./expect-intact";
import { Load, ROUNDS, SEED } from "./load";

const { HOOKSCOPE_TEST_DATABASE_URL: POSTGRES_URL = "", HOOKSCOPE_TEST_PG_CTL: PG_CTL } = process.env;

test.skip(process.platform !== "linux", "The faults are injected with Linux's tools.");
test.describe.configure({ timeout: 120_000 + ROUNDS * 30_000 });

/** Strikes again and again while records flow, then checks all that was acknowledged. */
async function underLoad(load: Load, strike: (random: Random) => unknown) {
  const random = new Random(SEED, 100);
  for (let round = 0; round < ROUNDS; round++) {
    await load.flowing(random);
    await strike(random);
  }
  await load.flowing(random);
  await expectIntact(load.product, await load.finish());
}

/** The server, and the embedded database if it is running. */
const processesOf = (pid = Number.NaN) => [pid, ...childrenOf(pid)];

function killAll(pids: number[]) {
  for (const pid of pids) process.kill(pid, "SIGKILL");
}

async function killAndRestart(product: Product, withDatabase: boolean) {
  const database = childrenOf(product.process?.pid);
  const stopped = product.stop("SIGKILL");
  // It ends by itself once the server has gone, and may be first.
  if (withDatabase) attempt(() => killAll(database));
  await stopped;
  await product.start();
}

/** 0 is no answer, and 503 tells a sender to try again; any other status would misreport the fault. */
const expectOnly = (load: Load, ...statuses: number[]) =>
  expect(
    load.failures.filter((status) => !statuses.includes(status)),
    load.product.output.slice(-3000),
  ).toEqual([]);

test("kill -9 of the server, and so of its projector, loses nothing", async ({ product }) => {
  const load = new Load(product);
  let round = 0;
  await underLoad(load, () => killAndRestart(product, round++ % 2 === 0));
  expect(load.failures).toContain(0);
});

test("kill -9 of the embedded database loses nothing, and the server starts it again", async ({ product }) => {
  const load = new Load(product);
  await underLoad(load, () => killAll(childrenOf(product.process?.pid)));
  expectOnly(load, 503);
});

test("kill -9 during the first start and its migrations leaves a home that starts", async ({ newProduct }) => {
  const product = newProduct();
  const random = new Random(SEED, 101);
  for (let round = 0; round < ROUNDS; round++) {
    const starting = spawn(process.execPath, [product.bin, "start", "--port", "0"], {
      env: product.env,
      detached: true,
    });
    await Promise.race([sleep(random.between(300, 9000)), once(starting.stdout, "data")]);
    expect(starting.exitCode).toBeNull();
    killAll([-Number(starting.pid)]);
    await once(starting, "close");
  }
  const load = new Load(await product.start());
  await load.flowing(random);
  await expectIntact(product, await load.finish());
});

test("a connection cut before the acknowledgement stores each record once", async ({ product }) => {
  const load = new Load(product, (random) =>
    random.chance(0.5) ? random.pick(["body", "waiting", "answer"]) : undefined,
  );
  await underLoad(load, () => sleep(500));
  expect(load.failures).toContain(0);
  expectOnly(load, 0);
});

test("a disk that refuses writes loses nothing, and the server goes on once it takes them again", async ({
  product,
}) => {
  // A file size limit of 0 fails every write, as a full disk does, and needs no privileges.
  const limitFileSize = (limit: string) => {
    for (const pid of processesOf(product.process?.pid)) spawnSync("prlimit", [`--pid=${pid}`, `--fsize=${limit}:`]);
  };
  const load = new Load(product);
  await underLoad(load, async () => {
    const failed = load.failures.length;
    limitFileSize("0");
    await expect.poll(() => load.failures.length, { timeout: 60_000 }).toBeGreaterThan(failed + 5);
    limitFileSize("unlimited");
  });
  expectOnly(load, 503);
});

test.describe("on a Postgres server", () => {
  test.skip(!PG_CTL, "Run under scripts/with-postgres.sh, which provides a cluster that may be restarted.");
  let database: Awaited<ReturnType<typeof createServerDatabase>>;
  const options = () => ({ env: { HOOKSCOPE_DATABASE_URL: database.config.connectionString } });
  test.beforeEach(async () => {
    database = await createServerDatabase(POSTGRES_URL);
  });
  test.afterEach(() => database.drop());

  test("a restart of Postgres, orderly or as after a crash, loses nothing", async ({ newProduct }) => {
    const load = new Load(await newProduct(options()).start());
    let round = 0;
    await underLoad(load, () =>
      promisify(exec)(`${PG_CTL} -m ${round++ % 2 ? "fast" : "immediate"} restart`, { cwd: "/" }),
    );
    expect(load.failures).toContain(503);
    expectOnly(load, 503);
  });

  test("kill -9 of the server loses nothing", async ({ newProduct }) => {
    const product = await newProduct(options()).start();
    await underLoad(new Load(product), () => killAndRestart(product, false));
  });
});
