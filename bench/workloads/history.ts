import { appendFileSync, mkdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import path from "node:path";
import { DAY_MS, MINUTE_MS } from "@/lib/common/time";
import { Random } from "@/lib/demo";
import { addTokens, noTokens, type Tokens } from "@/lib/model/usage";
import { sizeAround, textAround } from "./source-text";
import { toolUse } from "./tool-use";

const MODELS = ["claude-sonnet-4-5-20250929", "claude-opus-4-5-20251101"];
const CONTEXT_LIMIT_TOKENS = 170_000;
/** A little below the mean, so that one file reaches the size asked for. */
const BYTES_PER_RESPONSE = 8000;
const FILE_GAP_MS = 4 * 3_600_000;

/** Writes a transcript in which, as in real ones, each content block of a response repeats its id and usage. */
class Transcript {
  readonly rows: string[] = [];
  readonly sessionId: string;
  tokens = noTokens();
  #parentUuid: string | null = null;
  #contextTokens = 0;

  constructor(
    readonly random: Random,
    readonly cwd: string,
    public atMs: number,
  ) {
    this.sessionId = random.uuid();
  }

  #add(type: string, message: object, fields?: object) {
    const { cwd, sessionId } = this;
    const uuid = this.random.uuid();
    this.atMs += sizeAround(this.random, 3000);
    const common = { isSidechain: false, userType: "external", cwd, sessionId, version: "2.1.251", gitBranch: "main" };
    const timestamp = new Date(this.atMs).toISOString();
    this.rows.push(
      JSON.stringify({ parentUuid: this.#parentUuid, ...common, type, message, ...fields, uuid, timestamp }),
    );
    this.#parentUuid = uuid;
  }

  #charge() {
    const { random } = this;
    const cacheRead = this.#contextTokens > CONTEXT_LIMIT_TOKENS ? 0 : this.#contextTokens;
    const cacheWrite1h = cacheRead > 0 ? sizeAround(random, 1200) : 20_000 + sizeAround(random, 9000);
    const output = sizeAround(random, 300);
    this.#contextTokens = cacheRead + cacheWrite1h;
    this.tokens = addTokens(this.tokens, { input: 3, output, cacheRead, cacheWrite5m: 0, cacheWrite1h });
    return {
      input_tokens: 3,
      cache_creation_input_tokens: cacheWrite1h,
      cache_read_input_tokens: cacheRead,
      cache_creation: { ephemeral_5m_input_tokens: 0, ephemeral_1h_input_tokens: cacheWrite1h },
      output_tokens: output,
      service_tier: "standard",
    };
  }

  #exchange(model: string | undefined) {
    const { random } = this;
    const { name, input, response, shown } = toolUse(random, this.cwd);
    const [id, requestId] = [random.apiId("toolu"), random.apiId("req")];
    const message = { model, id: random.apiId("msg"), type: "message", role: "assistant", usage: this.#charge() };
    const blocks = [
      random.chance(0.4) && { type: "thinking", thinking: textAround(random, 600), signature: random.hex(400) },
      random.chance(0.5) && { type: "text", text: textAround(random, 250) },
      { type: "tool_use", id, name, input },
    ];
    for (const block of blocks.filter(Boolean)) {
      this.#add(
        "assistant",
        { ...message, content: [block], stop_reason: "tool_use", stop_sequence: null },
        { requestId },
      );
    }
    const content = [{ tool_use_id: id, type: "tool_result", content: shown }];
    this.#add("user", { role: "user", content }, { toolUseResult: response });
  }

  write(file: string, responses: number) {
    let switches = 0;
    for (let index = 0; index < responses; index++) {
      if (index % 10 === 0) this.#add("user", { role: "user", content: textAround(this.random, 200) });
      if (index % 10 === 0 && this.random.chance(0.05)) {
        switches++;
        this.#contextTokens = 0;
      }
      this.#exchange(MODELS[switches % MODELS.length]);
      if (index % 200 === 0 || index === responses - 1) appendFileSync(file, `${this.rows.splice(0).join("\n")}\n`);
    }
  }
}

export interface History {
  folder: string;
  bytes: number;
  tokens: Tokens;
  /** The sessions of the last seven days. */
  recentIds: string[];
}

/** Fills `folder` with transcripts of about 150 responses each, or with a single one. */
export function writeHistory(folder: string, seed: number, megabytes: number, inOneFile = false): History {
  const history: History = { folder, bytes: 0, tokens: noTokens(), recentIds: [] };
  for (let number = 0; history.bytes < megabytes * 1e6; number++) {
    const random = new Random(seed, 5_000_000 + number);
    const transcript = new Transcript(random, `/home/dev/proj${number % 12}`, Date.now() - (number + 30) * FILE_GAP_MS);
    const file = path.join(folder, transcript.cwd.replaceAll("/", "-"), `${transcript.sessionId}.jsonl`);
    mkdirSync(path.dirname(file), { recursive: true });
    transcript.write(file, inOneFile ? Math.ceil((megabytes * 1e6) / BYTES_PER_RESPONSE) : sizeAround(random, 150));
    if (transcript.atMs > Date.now() - 7 * DAY_MS) history.recentIds.push(transcript.sessionId);
    history.bytes += statSync(file).size;
    history.tokens = addTokens(history.tokens, transcript.tokens);
  }
  return history;
}

/** Fills `folder` with one transcript and its forks, each of which copies all of it and then takes a turn of its own. */
export function writeForks(folder: string, seed: number, forks: number, responses: number): void {
  const fileOf = ({ sessionId }: Transcript) => path.join(folder, `${sessionId}.jsonl`);
  mkdirSync(folder, { recursive: true });
  const parent = new Transcript(new Random(seed, 6_000_000), "/home/dev/proj0", Date.now() - 30 * FILE_GAP_MS);
  parent.write(fileOf(parent), responses);
  const rows = readFileSync(fileOf(parent), "utf8");
  for (let number = 1; number <= forks; number++) {
    const fork = new Transcript(new Random(seed, 6_000_000 + number), parent.cwd, parent.atMs + number * MINUTE_MS);
    writeFileSync(fileOf(fork), rows.replaceAll(parent.sessionId, fork.sessionId));
    fork.write(fileOf(fork), 3);
  }
}
