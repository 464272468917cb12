import fs from "node:fs";
import http from "node:http";
import path from "node:path";
import { createServerDatabase } from "@/lib/server/testing/server-database";
import { findProgram } from "@/scripts/find-program.mjs";
import {
  test as base,
  expect,
  hookLinesOf,
  loadRecordings,
  newPage,
  type Product,
  RECORDINGS,
  truthOf,
} from "./support";
import { freePort, startNginx, startPgBouncer } from "./support/services";

const test = base.extend<{ databaseUrl: string }>({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's dependencies from this pattern.
  databaseUrl: async ({}, use) => {
    const serverUrl = process.env.HOOKSCOPE_TEST_DATABASE_URL;
    base.skip(!serverUrl, "needs a Postgres server: run under scripts/with-postgres.sh");
    const { config, drop } = await createServerDatabase(serverUrl);
    await use(config.connectionString);
    await drop();
  },
});

async function sessionsOf(product: Product) {
  await product.settled();
  const { items } = await product.json("/api/v1/sessions?limit=1000");
  return items;
}

/** The recordings' hook events under new session ids, in small batches that interleave the sessions. */
function manySessions(copies: number) {
  const truths = new Map();
  const batches = [];
  for (let copy = 0; copy < copies; copy++) {
    for (const name of RECORDINGS) {
      for (const { id, prompts, toolCalls } of truthOf(name).sessions)
        truths.set(`${copy}-${id}`, { prompts, toolCalls });
      hookLinesOf(name).forEach((line, index) => {
        const payload = { ...line.payload, session_id: `${copy}-${line.payload.session_id}` };
        const batch = Math.floor(index / 3) * copies + copy;
        batches[batch] = [...(batches[batch] ?? []), { ...line, payload }];
      });
    }
  }
  return { truths, batches };
}

/** Both get every batch. Once one is killed, what it has acknowledged is not sent again. */
async function expectExactTotalsAfterKill(products: Product[]): Promise<void> {
  const [doomed, survivor] = await Promise.all(products.map((product) => product.start()));
  const { truths, batches } = manySessions(6);
  const events = batches.flat().length;
  let acknowledged = 0;
  async function deliver(batch, index: number) {
    if (index % 3 === 0) return Promise.all([survivor.send(batch), doomed.send(batch).catch(() => {})]);
    await doomed.send(batch).then(
      () => ++acknowledged === 12 && doomed.stop("SIGKILL"),
      () => survivor.send(batch),
    );
  }
  const queue = batches.entries();
  const senders = Array.from({ length: 6 }, async () => {
    for (const [index, batch] of queue) await deliver(batch, index);
  });
  await Promise.all(senders);
  expect(doomed.process.signalCode).toBe("SIGKILL");

  const sessions = await sessionsOf(survivor);
  expect(new Map(sessions.map(({ id, prompts, toolCalls }) => [id, { prompts, toolCalls }]))).toEqual(truths);
  let stored = 0;
  for (const { id } of sessions)
    stored += (await survivor.json(`/api/v1/sessions/${id}/events?limit=1000`)).items.length;
  expect(stored).toBe(events);
}

test("two processes on one Postgres server give exact totals when one is killed", async ({
  databaseUrl,
  newProduct,
}) => {
  await expectExactTotalsAfterKill([0, 1].map(() => newProduct({ env: { HOOKSCOPE_DATABASE_URL: databaseUrl } })));
});

test("and through PgBouncer", async ({ databaseUrl, newProduct }) => {
  test.skip(!findProgram("pgbouncer"), "needs pgbouncer");
  const bouncer = await startPgBouncer(databaseUrl);
  const products = [0, 1].map(() => newProduct({ env: { HOOKSCOPE_DATABASE_URL: bouncer.url } }));
  try {
    await expectExactTotalsAfterKill(products);
  } finally {
    await Promise.all(products.map((product) => product.stop()));
    await bouncer.stop();
  }
});

test("a backup moves the embedded database to a Postgres server", async ({ databaseUrl, product, newProduct }) => {
  await loadRecordings(product, RECORDINGS, ["hooks", "otlp"]);
  const file = path.join(product.home, "all.backup");
  await product.must("backup", file);
  expect(fs.statSync(file).mode & 0o777).toBe(0o600);
  expect((await product.cli("backup", file)).stderr).toContain("--force");
  expect((await product.cli("restore", file)).stderr).toContain("Stop it");

  const moved = newProduct({ env: { HOOKSCOPE_DATABASE_URL: databaseUrl } });
  expect(await moved.must("restore", file)).toMatch(/old server's own admin token.*"Server on .*revoke it/s);
  await moved.start();
  moved.token = product.token;
  expect(await sessionsOf(moved)).toEqual(await sessionsOf(product));
  await moved.stop();
});

test("commands in a shell without the server's variables reach its address and its database", async ({
  databaseUrl,
  newProduct,
}) => {
  const env = { HOOKSCOPE_DATABASE_URL: databaseUrl, HOOKSCOPE_PUBLIC_URL: "https://hookscope.example.com" };
  const server = await newProduct({ env }).start();
  await server.must("backup", "all.backup");
  // Stands in for a server's work, whose timing a test cannot rely on.
  const refused = await server.withDb((db) => db.transaction(() => server.cli("restore", "all.backup", "--replace")));
  expect(refused).toMatchObject({ code: 1, stderr: expect.stringContaining("Stop it") });

  const shell = newProduct({ env: { HOOKSCOPE_HOME: server.data } });
  expect(await shell.must("open", "--print")).toContain(`${env.HOOKSCOPE_PUBLIC_URL}/api/auth/link`);
  await server.stop();
  const file = path.join(server.home, "all.backup");
  expect(await shell.must("backup")).toContain("from the Postgres database");
  expect(await shell.must("restore", file, "--replace")).toContain("into the Postgres database");
  expect(fs.existsSync(path.join(server.data, "database"))).toBe(false);
});

test("a backup beside the server leaves no copy, and an import after its restore sends the rest", async ({
  product,
}) => {
  await loadRecordings(product, ["plain"], ["transcripts"]);
  await product.must("backup", "early.backup");
  expect(fs.readdirSync(path.join(product.data, "database"))).not.toContain("copy");
  await loadRecordings(product, ["subagent"], ["transcripts"]);
  const sessions = await sessionsOf(product);
  await product.stop();
  expect(await product.must("restore", "early.backup", "--replace")).not.toContain("admin token");
  expect(await sessionsOf(await product.start())).toHaveLength(1);
  await loadRecordings(product, ["subagent"], ["transcripts"]);
  expect((await sessionsOf(product)).map(({ tokens }) => tokens)).toEqual(sessions.map(({ tokens }) => tokens));
});

test("behind nginx with TLS, sign-in, large batches and live updates work", async ({ browser, newProduct }) => {
  test.skip(!findProgram("nginx"), "needs nginx");
  const port = await freePort();
  const baseURL = `https://localhost:${port}`;
  const product = await newProduct({ env: { HOOKSCOPE_PUBLIC_URL: baseURL } }).start();
  const nginx = await startNginx(port, product.url);
  const page = await newPage(browser, { baseURL, ignoreHTTPSErrors: true });
  const context = page.context();
  try {
    await page.goto(await product.must("open", "--print"));
    expect(await context.cookies()).toContainEqual(expect.objectContaining({ secure: true, httpOnly: true }));
    const listening = page.waitForResponse(/\/api\/v1\/live/);
    await page.goto("/sessions");
    await listening;

    const lines = hookLinesOf("plain").map((line) => JSON.stringify(line));
    const data = [...lines, " ".repeat(2_000_000)].join("\n");
    const headers = { authorization: `Bearer ${product.token}`, "content-type": "application/x-ndjson" };
    const answer = await context.request.post("/api/v1/events", { data, headers });
    expect(await answer.json()).toMatchObject({ accepted: lines.length });
    await expect(page.locator(`a[href^="/sessions/${truthOf("plain").sessions[0].id}"]`).first()).toBeVisible();
  } finally {
    await context.close();
    await nginx.stop();
  }
});

test("metrics and logs tell what happened, without content", async ({ newProduct }) => {
  const product = await newProduct({ env: { HOOKSCOPE_LOG_LEVEL: "debug" } }).start();
  const lines = hookLinesOf("plain");
  await product.send(lines);
  await product.settled();
  await product.fetch("/api/v1/search?q=confidential");
  expect((await fetch(`${product.url}/api/metrics`)).status).toBe(401);
  const metrics = await (await product.fetch("/api/metrics")).text();
  expect(metrics).toContain(`hookscope_ingested_records_total{outcome="accepted"} ${lines.length}\n`);
  expect(metrics).toContain('hookscope_http_request_duration_seconds_count{kind="ingest",status="200"} 1\n');
  expect(metrics).toContain("hookscope_pending_batches 0\n");

  await product.stop();
  expect(product.output).toContain('"path":"/api/v1/search"');
  for (const secret of ["confidential", product.token, lines.find(({ payload }) => payload.prompt).payload.prompt]) {
    expect(product.output).not.toContain(secret);
  }
});

test("a stop lets an upload finish, and what was acknowledged survives kill -9", async ({ product }) => {
  const [first, second] = [hookLinesOf("plain"), hookLinesOf("subagent")];
  const live = await product.fetch("/api/v1/live");
  const headers = { authorization: `Bearer ${product.token}`, expect: "100-continue" };
  const upload = http.request(`${product.url}/api/v1/events`, { method: "POST", headers });
  const status = new Promise((resolve) => upload.on("response", (response) => resolve(response.resume().statusCode)));
  await new Promise((resolve) => upload.on("continue", resolve));
  const stopped = product.stop();
  await expect.poll(() => product.output).toContain("stopping");
  upload.end(first.map((line) => JSON.stringify(line)).join("\n"));
  expect(await status).toBe(200);
  expect(await stopped).toBe(0);
  await expect(live.text()).rejects.toThrow();

  await (await product.start()).send(second);
  await product.stop("SIGKILL");
  await product.start();
  expect(await product.send([...first, ...second])).toMatchObject({ accepted: 0 });
  expect(await sessionsOf(product)).toHaveLength(2);
});
