import { execFile, spawn } from "node:child_process";
import { once } from "node:events";
import { promisify } from "node:util";
import { hookStream } from "../workloads/hook-stream";
import { Poster, timePosts } from "./post";
import { ms, perSecond } from "./report";
import { timeInShell } from "./shell-timer";
import { median, medianMs } from "./timing";

const NODE_RUNS = 15;
const BARE_SERVER_EVENTS = 30_000;

/** As bare as the product's: a variable such as NODE_EXTRA_CA_CERTS slows Node's start, which would flatter each ratio. */
const env: NodeJS.ProcessEnv = { PATH: process.env.PATH, NODE_ENV: "production" };

const BARE_SERVER = `
  const server = require("node:http").createServer((request, response) => {
    const parts = [];
    request.on("data", (part) => parts.push(part)).on("end", () => {
      JSON.parse(Buffer.concat(parts).toString());
      response.setHeader("content-type", "application/json").end("{}");
    });
  });
  server.listen(0, "127.0.0.1", () => console.log(String(server.address().port)));`;

const PARSE_LINES = `
  import { createReadStream, readdirSync } from "node:fs";
  import { createInterface } from "node:readline";
  const folder = process.argv[1];
  for (const name of readdirSync(folder, { recursive: true }).filter((name) => name.endsWith(".jsonl"))) {
    const input = createReadStream(folder + "/" + name);
    for await (const line of createInterface({ input, crlfDelay: Infinity })) JSON.parse(line);
  }`;

export async function nodeStart() {
  const run = {
    commands: ['exec "$NODE" -e 0'],
    inputs: Array(NODE_RUNS).fill("/dev/null"),
    env: { ...env, NODE: process.execPath },
  };
  const { wallMs, cpuMs } = await timeInShell(run);
  return {
    wall: { name: "`node -e 0`", ...ms(median(wallMs.flat())) },
    cpu: { name: "`node -e 0`", ...ms(cpuMs / NODE_RUNS) },
  };
}

/** A Node server that parses one event a request, and stores nothing. */
export async function bareServer(seed: number) {
  const lines = hookStream({ seed, events: BARE_SERVER_EVENTS, first: 1 });
  const bodies = Array.from(lines, ({ payload }) => Buffer.from(JSON.stringify(payload)));
  const server = spawn(process.execPath, ["-e", BARE_SERVER], { env });
  try {
    const [port] = await once(server.stdout, "data");
    const tookMs = await timePosts(
      new Poster(`http://127.0.0.1:${Number(port)}`, { "content-type": "application/json" }),
      bodies,
    );
    return { name: "bare server", ...perSecond(bodies.length, tookMs) };
  } finally {
    server.kill();
  }
}

export function parseLinesMs(folder: string): Promise<number> {
  return medianMs(3, () =>
    promisify(execFile)(process.execPath, ["--input-type=module", "-e", PARSE_LINES, folder], { env }),
  );
}
