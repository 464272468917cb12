import { spawn } from "node:child_process";
import { once } from "node:events";
import { rmSync } from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { TOKEN_KINDS, type Tokens } from "@/lib/model/usage";
import { formatNumber, megabytes, ms, type Row } from "../support/report";
import type { Options, Subject } from "../support/subject";
import { elapsedMs, medianMs, quantile, sampleDuring } from "../support/timing";
import { peakBytes, peakBytesWithChildren } from "../support/usage";
import { parseLinesMs } from "../support/yardsticks";
import { type History, writeHistory } from "../workloads/history";

const BROWSED = ["/api/v1/sessions?limit=50", "/api/v1/cost?groupBy=day", "/api/v1/blocks?limit=50", "/sessions"];

/** Runs `hookscope import`, and gives the most memory that it took. */
async function importFolder(subject: Subject, folder: string): Promise<number> {
  const child = spawn(process.execPath, [subject.bin, "import", folder], {
    env: subject.env,
    stdio: ["ignore", "ignore", "inherit"],
  });
  let bytes = 0;
  const watch = setInterval(() => {
    bytes = peakBytes(child.pid) || bytes;
  }, 20);
  const [code] = await once(child, "exit").finally(() => clearInterval(watch));
  if (code !== 0) throw new Error(`hookscope import exited ${code}`);
  return bytes;
}

async function miscountedTokens(subject: Subject, history: History): Promise<number> {
  const { items } = await subject.readAll<{ tokens: Tokens }>("/api/v1/sessions");
  const errors = TOKEN_KINDS.map((kind) =>
    items.reduce((sum, { tokens }) => sum + tokens[kind], -history.tokens[kind]),
  );
  return errors.reduce((sum, error) => sum + Math.abs(error), 0);
}

async function* firstImport(subject: Subject, history: History): AsyncGenerator<Row> {
  const name = "readline and `JSON.parse`";
  const rate = (tookMs: number) => ({ value: history.bytes / 1000 / tookMs, unit: "MB/s" });
  const parseMs = await parseLinesMs(history.folder);
  const yardstick = { name, ...rate(parseMs) };
  const [importMs, recentMs] = await Promise.all([
    elapsedMs(() => importFolder(subject, history.folder)),
    elapsedMs(() => subject.untilListed(history.recentIds)),
  ]);
  const derivedMs = importMs + (await elapsedMs(() => subject.settled()));
  yield {
    measure: "First import, until the last seven days are listed",
    figure: ms(recentMs),
    target: { atMost: 5000 },
  };
  yield { measure: "First import, acknowledged", figure: rate(importMs), yardstick, target: { atLeast: 0.56 } };
  yield { measure: "First import, until all is derived", figure: rate(derivedMs), yardstick };
  yield {
    measure: "Tokens miscounted",
    figure: { value: await miscountedTokens(subject, history), unit: "" },
    target: { atMost: 0 },
  };

  const parsing = { name, ...ms(parseMs) };
  yield {
    measure: "The same import again",
    figure: ms(await elapsedMs(() => importFolder(subject, history.folder))),
    yardstick: parsing,
  };
  const reportMs = await medianMs(5, () => subject.must("report", "--json"));
  const measure = `Cost report on ${formatNumber(history.bytes / 1e6)} MB of history`;
  yield { measure, figure: ms(reportMs), yardstick: parsing, target: { atMost: 0.145 } };
}

async function* largeImport(subject: Subject, history: History): AsyncGenerator<Row> {
  const importing = importFolder(subject, history.folder);
  let turn = 0;
  const answersMs = await sampleDuring(
    importing.then(() => subject.settled()),
    async () => {
      await sleep(100);
      return elapsedMs(() => subject.get(BROWSED[turn++ % BROWSED.length] ?? ""));
    },
  );
  const file = `one file of ${formatNumber(history.bytes / 1e6)} MB`;
  yield { measure: `Peak memory of an import of ${file}`, figure: megabytes(await importing), target: { atMost: 300 } };
  yield { measure: "Answers during that import, p95", figure: ms(quantile(answersMs, 0.95)), target: { atMost: 1000 } };
  yield { measure: "The slowest of them", figure: ms(Math.max(...answersMs)) };
  const serverBytes = peakBytesWithChildren(subject.process?.pid);
  yield { measure: "Peak memory of the server after both imports", figure: megabytes(serverBytes) };
}

export async function* importSuite(subject: Subject, { seed, historyMb }: Options): AsyncGenerator<Row> {
  const folder = path.join(subject.home, "history");
  yield* firstImport(subject, writeHistory(folder, seed, historyMb));
  rmSync(folder, { recursive: true });
  yield* largeImport(subject, writeHistory(folder, seed + 1, 2 * historyMb, true));
}
