import { randomUUID } from "node:crypto";
import { once } from "node:events";
import http from "node:http";
import path from "node:path";
import { buffer } from "node:stream/consumers";
import { bash, installClient, runScenario, turn } from "./real-client";
import { printDriver } from "./real-client/drivers/print";
import { startMockApi } from "./real-client/mock-api";
import { Script } from "./real-client/script";
import { SessionTruth } from "./real-client/truth";
import { clientEnvironment, prepareWorkspace } from "./real-client/workspace";
import { expect, type Product, test } from "./support";

const MODEL = "claude-sonnet-4-6";

const newToken = (server: Product, user: string) =>
  server.post("/api/v1/tokens", { scope: "ingest", name: "Laptop", user });
const connect = (laptop: Product, url: string, { token }) => laptop.must("install", "--url", url, "--token", token);

/** Plays each word as a prompt and a reply of one session of the real client, which is resumed for each. */
function sessionOn(laptop: Product) {
  const id = randomUUID();
  const script = new Script();
  const cwd = path.join(laptop.home, "shop");
  prepareWorkspace({ about: "Words", runs: [] }, laptop.home, cwd);
  return async (word: string, calls = []) => {
    const args = [script.sessions.has(id) ? "--resume" : "--session-id", id, "--model", MODEL, "--allowedTools=Bash"];
    if (!script.sessions.has(id)) script.sessions.set(id, new SessionTruth(id, MODEL));
    const step = turn(`ask-${word}.`, calls, `reply-${word}.`);
    script.begin(step, script.sessions.get(id));
    const api = await startMockApi(script);
    const env = { ...laptop.env, ...clientEnvironment(laptop.home, laptop.home, api.url) };
    const driver = printDriver({ binary: await installClient(), args, cwd, env, script, log() {} });
    await driver.play(step);
    await driver.finish();
    api.close();
    expect([script.problems, script.awaited]).toEqual([[], undefined]);
    return id;
  };
}

/** The words that any record of a session holds. */
async function wordsAt(server: Product, id: string): Promise<string[]> {
  await server.settled();
  const records = await (await server.fetch(`/api/v1/sessions/${id}/export?format=json`)).text();
  return [...new Set(records.match(/(ask|reply)-\w+(?=\.)/g))].sort();
}

const said = (...words: string[]) => words.flatMap((word) => [`ask-${word}`, `reply-${word}`]).sort();

test("each turn of one session reaches the team that it was made for, and no other", async ({ newProduct }) => {
  test.slow();
  const [a, b, laptop] = [await newProduct().start(), await newProduct().start(), newProduct()];
  const [adaAtA, adaAtB] = [await newToken(a, "ada@example.com"), await newToken(b, "ada@example.com")];
  const say = sessionOn(laptop);
  await say("history");
  await connect(laptop, a.url, adaAtA);
  await a.stop();
  const id = await say("a1");
  expect(await connect(laptop, b.url, adaAtB)).toContain(`unsent records for ada@example.com at ${a.url}`);
  await say("b1");
  await laptop.must("uninstall");
  await say("uninstalled");
  await laptop.must("install", "--local");
  await say("local");
  await connect(laptop, b.url, adaAtB);
  expect(await laptop.must("install")).toContain(`New sessions go to ${b.url}`);
  await say("b2");
  await laptop.must("flush");
  expect(await wordsAt(b, id)).toEqual(said("b1", "b2"));

  // The first team is back, at another address and with a new token.
  a.url = "";
  await connect(laptop, (await a.start()).url, await newToken(a, "ada@example.com"));
  await laptop.must("flush");
  expect(await wordsAt(a, id)).toEqual(said("a1"));

  await laptop.must("config", "exclude", path.join(laptop.home, "shop"));
  await say("excluded");
  await laptop.must("config", "exclude", "--remove", path.join(laptop.home, "shop"));
  await say("a2");
  await laptop.must("flush");
  expect(await wordsAt(a, id)).toEqual(said("a1", "a2"));
  await laptop.must("import");
  expect(await wordsAt(a, id)).toEqual(said("history", "a1", "b1", "uninstalled", "local", "b2", "a2"));
});

test("a turn made under a revoked token stays its person's", async ({ product, newProduct }) => {
  test.slow();
  const laptop = newProduct();
  const revoked = await newToken(product, "ada@example.com");
  await connect(laptop, product.url, revoked);
  await product.json(`/api/v1/tokens/${revoked.id}`, { method: "DELETE" });
  const id = await sessionOn(laptop)("adas");
  const told = await connect(laptop, product.url, await newToken(product, "bo@example.com"));
  expect(told).toMatch(/as bo@example.com.*unsent records for ada@example.com/s);
  await laptop.must("flush");
  await product.settled();
  expect((await product.json("/api/v1/sessions")).items).toEqual([]);

  await connect(laptop, product.url, await newToken(product, "ada@example.com"));
  await laptop.must("flush");
  expect(await wordsAt(product, id)).toEqual(said("adas"));
  expect((await product.json("/api/v1/cost?groupBy=user")).items).toMatchObject([{ key: "ada@example.com" }]);
});

test("a firewall that dislikes one command holds up no later turn", async ({ product, newProduct }) => {
  test.slow();
  let disliked = "UNION SELECT";
  const firewall = http.createServer(async (request, response) => {
    const body = await buffer(request);
    if (body.includes(disliked)) return response.writeHead(403).end("Forbidden");
    const { method, headers } = request;
    const onward = http.request(product.url + request.url, { method, headers }, (answer) =>
      answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    onward.on("error", () => response.destroy()).end(body);
  });
  await once(firewall.listen(0, "127.0.0.1").unref(), "listening");
  const laptop = newProduct();
  await connect(laptop, `http://127.0.0.1:${firewall.address().port}`, await newToken(product, "ada@example.com"));
  const say = sessionOn(laptop);
  await say("sql", [bash(`echo 1 ${disliked} 2`)]);
  const id = await say("later");
  const told = expect.stringMatching(/Still holding.*403.*the token is good/);
  expect(await laptop.cli("flush")).toMatchObject({ code: 1, stderr: told });
  expect(await laptop.cli("doctor")).toMatchObject({ code: 1, stdout: told });
  expect(await wordsAt(product, id)).toEqual(said("sql", "later"));

  disliked = "nothing that is sent";
  await laptop.must("flush");
  await laptop.must("doctor");
  await product.settled();
  expect(await product.json(`/api/v1/sessions/${id}`)).toMatchObject({ prompts: 2, toolCalls: 1 });
  firewall.close().closeAllConnections();
});

test("a session that runs through a change of team does not give the first the second's token", async ({
  newProduct,
}) => {
  const tokensAtA = [];
  const a = http.createServer((request, response) => {
    if (request.url === "/v1/logs") tokensAtA.push(request.headers.authorization);
    request.resume().on("end", () => response.writeHead(request.url === "/v1/logs" ? 200 : 503).end());
  });
  await once(a.listen(0, "127.0.0.1").unref(), "listening");
  const url = `http://127.0.0.1:${a.address().port}`;
  const laptop = newProduct();
  await connect(laptop, url, { token: "of-a" });
  const change = `env -i HOME=$HOME PATH=$PATH node ${laptop.bin} install --url ${url}/b --token of-b`;
  const steps = [turn("Change.", [bash("sleep 3"), bash(change), bash("sleep 3")], "Done.")];
  const scenario = {
    about: "",
    settings: { permissions: { allow: ["Bash"] } },
    runs: [{ mode: "sdk", model: MODEL, steps }],
  };
  const env = { ...laptop.env, CLAUDE_CODE_OTEL_HEADERS_HELPER_DEBOUNCE_MS: "200", OTEL_LOGS_EXPORT_INTERVAL: "200" };
  await runScenario(scenario, { home: laptop.home, env });
  a.close().closeAllConnections();
  expect([...new Set(tokensAtA)]).toEqual(["Bearer of-a", undefined]);
});
