import { type ChildProcess, execFile, spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { removeScratchHome } from "@/collector/testing/scratch-home";
import type { Db } from "@/lib/server/db";
import { embeddedLayout } from "@/lib/server/db/embedded/layout";
import { connectDatabase } from "@/lib/server/db/open";
import { packagePath } from "@/lib/server/package-root";
import { TEMPLATE_HOME } from "./template";

export const NOBODY = 65_534;

export interface ProductOptions {
  env?: Record<string, string>;
  /** Another `hookscope` than this checkout's build. */
  bin?: string;
  /** Another Node than the one that runs the tests. */
  node?: string;
  /** Runs it as an ordinary user even if the tests run as root. */
  unprivileged?: boolean;
}

/** The built product on a scratch home and a clean environment, driven as a user would. */
export class Product {
  /** The scratch HOME. */
  readonly home = fs.mkdtempSync(path.join(os.tmpdir(), "hookscope-e2e-"));
  /** Its HOOKSCOPE_HOME. */
  readonly data = path.join(this.home, ".hookscope");
  readonly env: NodeJS.ProcessEnv;
  readonly bin: string;
  private readonly node: string;
  /** For a child process that belongs to the same user and home. */
  readonly spawnOptions: { env: NodeJS.ProcessEnv; cwd: string; uid?: number; gid?: number };
  url = "";
  token = "";
  /** All that the server has printed. */
  output = "";
  process?: ChildProcess;

  constructor({
    env = {},
    bin = packagePath("dist", "hookscope.js"),
    node = process.execPath,
    unprivileged,
  }: ProductOptions = {}) {
    this.node = node;
    this.bin = bin;
    this.env = {
      PATH: process.env.PATH ?? "",
      HOME: this.home,
      HOOKSCOPE_HOME: this.data,
      HOOKSCOPE_MANAGED_DIR: path.join(this.home, "managed"),
      ...env,
      // Next declares NODE_ENV for every environment, and a user's shell has none.
    } as object as NodeJS.ProcessEnv;
    this.spawnOptions = { env: this.env, cwd: this.home };
    if (unprivileged && process.getuid?.() === 0) {
      fs.chownSync(this.home, NOBODY, NOBODY);
      Object.assign(this.spawnOptions, { uid: NOBODY, gid: NOBODY });
    }
  }

  copyEmptyDatabase(): void {
    const [template, own] = [embeddedLayout(TEMPLATE_HOME).data, embeddedLayout(this.data).data];
    const needsDatabase = !this.env.HOOKSCOPE_DATABASE_URL && !this.spawnOptions.uid && !fs.existsSync(own);
    if (needsDatabase && fs.existsSync(template)) fs.cpSync(template, own, { recursive: true });
  }

  /** A restart takes the same port again. */
  async start(...flags: string[]): Promise<this> {
    this.copyEmptyDatabase();
    const port = this.url ? new URL(this.url).port : "0";
    const child = spawn(this.node, [this.bin, "start", "--port", port, ...flags], this.spawnOptions);
    this.process = child;
    this.output = "";
    this.url = await new Promise((resolve, reject) => {
      const onOutput = (text: Buffer) => {
        this.output += text;
        const url = /running at (\S+)\n/.exec(this.output)?.[1];
        if (url) resolve(url);
      };
      child.stdout.on("data", onOutput);
      child.stderr.on("data", onOutput);
      child.once("close", () => reject(new Error(`hookscope start exited: ${this.output}`)));
    });
    this.token = fs.readFileSync(path.join(this.data, "token"), "utf8").trim();
    return this;
  }

  /** Gives the exit code. */
  async stop(signal: NodeJS.Signals = "SIGTERM"): Promise<number | null> {
    const child = this.process;
    if (child?.kill(signal)) await once(child, "close");
    return child?.exitCode ?? null;
  }

  async dispose(): Promise<void> {
    await this.stop();
    removeScratchHome(this.home);
  }

  /** Runs a `hookscope` command, whatever its exit code. */
  cli(...args: string[]): Promise<{ code: number; stdout: string; stderr: string }> {
    return new Promise((resolve) => {
      const options = { ...this.spawnOptions, maxBuffer: 2 ** 26 };
      execFile(this.node, [this.bin, ...args], options, (error, stdout, stderr) =>
        resolve({ code: error ? Number(error.code) || 1 : 0, stdout, stderr }),
      ).stdin?.end();
    });
  }

  /** Runs a `hookscope` command that must succeed, and gives what it printed. */
  async must(...args: string[]): Promise<string> {
    const { code, stdout, stderr } = await this.cli(...args);
    if (code !== 0) throw new Error(`hookscope ${args[0]} exited ${code}: ${stdout}${stderr}`);
    return stdout.trim();
  }

  /** As the owner, unless `init` has its own `authorization`. */
  fetch(route: string, init: RequestInit = {}): Promise<Response> {
    return fetch(this.url + route, { ...init, headers: { authorization: `Bearer ${this.token}`, ...init.headers } });
  }

  async json(route: string, init?: RequestInit) {
    const response = await this.fetch(route, init);
    if (!response.ok) throw new Error(`${route} answered ${response.status}: ${await response.text()}`);
    return response.json();
  }

  /** Every item of a list, page by page. `route` has a query string. */
  async list(route: string) {
    const items = [];
    let cursor = "";
    do {
      const page = await this.json(`${route}&limit=1000${cursor}`);
      items.push(...page.items);
      cursor = page.nextCursor ? `&cursor=${encodeURIComponent(page.nextCursor)}` : "";
    } while (cursor);
    return items;
  }

  post(route: string, body: unknown, headers: Record<string, string> = {}) {
    const init = { method: "POST", body: JSON.stringify(body) };
    return this.json(route, { ...init, headers: { "content-type": "application/json", ...headers } });
  }

  /** Posts record lines, and fails if any is rejected. */
  async send(lines: object[], token = this.token) {
    const answer = await this.json("/api/v1/events", {
      method: "POST",
      body: lines.map((line) => JSON.stringify(line)).join("\n"),
      headers: { "content-type": "application/x-ndjson", authorization: `Bearer ${token}` },
    });
    if (answer.rejected.length > 0) throw new Error(`rejected: ${JSON.stringify(answer.rejected[0])}`);
    return answer;
  }

  /** Waits until every read reflects all that was sent. */
  async settled(pollMs = 50): Promise<void> {
    while ((await this.json("/api/health")).pending !== 0) await sleep(pollMs);
  }

  /** Reaches past the API, to the database of the running server. */
  async withDb<T>(work: (db: Db) => Promise<T>): Promise<T> {
    this.copyEmptyDatabase();
    const db = await connectDatabase({ home: this.data, databaseUrl: this.env.HOOKSCOPE_DATABASE_URL });
    return work(db).finally(() => db.close());
  }

  async signInUrl(): Promise<string> {
    return this.url + (await this.json("/api/v1/sign-in-links", { method: "POST" })).path;
  }
}
