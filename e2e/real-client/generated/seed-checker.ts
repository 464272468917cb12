import { cp, mkdir, readFile, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { Product } from "../../support/product";
import { runScenario } from "../run-scenario";
import type { SessionTruth } from "../truth";
import { compareSession, compareSums } from "./compare-session";
import { Differences } from "./differences";
import { generateScenario } from "./generate";
import { bufferTelemetry } from "./telemetry-buffer";

export interface Verdict {
  seed: number;
  differences: string[];
  /** Why the client did not do what the scenario declares. Nothing was compared then. */
  unplayed?: string;
  turns: number;
  calls: number;
}

/** People with telemetry settings of their own get none from the collector. */
const hasTelemetry = (seed: number) => seed % 4 !== 0;

const POLL_MS = 300;

const IMPORTED = { hooks: false, telemetry: false };

/** These commands give a server a few seconds to answer, and go on from where they stopped when they are run again. */
async function insist(product: Product, ...args: string[]) {
  for (let tries = 1; tries < 4; tries++) if ((await product.cli(...args)).code === 0) return;
  await product.must(...args);
}

/**
 * Checks seeds on two servers: one that the collector sends to as the client runs, and one that gets the transcripts
 * alone. A seed's folder holds its scenario, truth, transcripts and live records, which is enough to check it again.
 */
export class SeedChecker {
  constructor(
    private readonly live: Product,
    private readonly imported: Product,
    private readonly root: string,
  ) {}

  folderOf(seed: number): string {
    return join(this.root, String(seed));
  }

  async play(seed: number): Promise<Verdict> {
    const folder = this.folderOf(seed);
    const save = (name: string, json: unknown) => writeFile(join(folder, name), JSON.stringify(json, null, 1));
    const scenario = generateScenario(seed);
    await rm(folder, { recursive: true, force: true });
    await mkdir(folder, { recursive: true });
    await save("scenario.json", scenario);

    const laptop = new Product();
    let sessions: SessionTruth[];
    try {
      const flags = hasTelemetry(seed) ? [] : ["--no-telemetry"];
      await insist(laptop, "install", "--url", this.live.url, "--token", this.live.token, ...flags);
      const drain = hasTelemetry(seed) ? await bufferTelemetry(laptop.home, this.live) : undefined;
      const env = { HOOKSCOPE_MANAGED_DIR: String(laptop.env.HOOKSCOPE_MANAGED_DIR) };
      const played = await runScenario(scenario, { home: laptop.home, env }).catch((error: Error) => error);
      await drain?.();
      if (played instanceof Error) return { seed, differences: [], unplayed: played.message, turns: 0, calls: 0 };
      sessions = played.sessions;
      await insist(laptop, "flush");
      await cp(join(laptop.home, ".claude", "projects"), join(folder, "projects"), { recursive: true });
    } finally {
      await laptop.dispose();
    }
    await save("truth.json", sessions);
    const verdict = await this.#compare(seed, sessions);
    const exported = await Promise.all(sessions.map(({ id }) => this.live.json(`/api/v1/sessions/${id}/export`)));
    await save("live.json", exported);
    return verdict;
  }

  /** Checks what `play` kept, without the client. */
  async replay(seed: number): Promise<Verdict> {
    const load = async (name: string) => JSON.parse(await readFile(join(this.folderOf(seed), name), "utf8"));
    for (const { records } of await load("live.json")) await this.live.send(records);
    return this.#compare(seed, await load("truth.json"));
  }

  /** The differences in what all seeds add up to. */
  async sums(): Promise<string[]> {
    return this.#onBoth("all seeds", true, compareSums);
  }

  async #compare(seed: number, sessions: SessionTruth[]): Promise<Verdict> {
    await insist(this.imported, "import", join(this.folderOf(seed), "projects"));
    const differences = await this.#onBoth(`seed ${seed}`, hasTelemetry(seed), async (here, product) => {
      for (const truth of sessions) await compareSession(here.about(truth.id.slice(0, 8)), product, truth);
    });
    const count = (part: "turns" | "calls") => sessions.flatMap<unknown>((session) => session[part]).length;
    return { seed, differences, turns: count("turns"), calls: count("calls") };
  }

  async #onBoth(subject: string, telemetry: boolean, compare: (here: Differences, product: Product) => Promise<void>) {
    const found: string[] = [];
    await Promise.all([this.live.settled(POLL_MS), this.imported.settled(POLL_MS)]);
    await compare(new Differences({ hooks: true, telemetry }, `${subject} live`, found), this.live);
    await compare(new Differences(IMPORTED, `${subject} imported`, found), this.imported);
    return found;
  }
}
