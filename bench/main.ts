import os from "node:os";
import { Command, InvalidArgumentError, Option } from "commander";
import { backlogSuite } from "./suites/backlog";
import { badInputSuite } from "./suites/bad-input";
import { followerSuite } from "./suites/follower";
import { forksSuite } from "./suites/forks";
import { hookSuite } from "./suites/hook";
import { idleSuite } from "./suites/idle";
import { importSuite } from "./suites/import";
import { ingestSuite } from "./suites/ingest";
import { mixedSuite } from "./suites/mixed";
import { rebuildSuite } from "./suites/rebuild";
import { busyTeamSuite, hugeSessionSuite, manySessionsSuite } from "./suites/shapes";
import { statusLineSuite } from "./suites/status-line";
import { upgradeSuite } from "./suites/upgrade";
import { formatRow, isMet, TABLE_HEAD } from "./support/report";
import { type Options, runSuite, type Suite } from "./support/subject";

const SUITES: Record<string, Suite> = {
  hook: hookSuite,
  follower: followerSuite,
  "status-line": statusLineSuite,
  ingest: ingestSuite,
  import: importSuite,
  mixed: mixedSuite,
  upgrade: upgradeSuite,
  "many-sessions": manySessionsSuite,
  "huge-session": hugeSessionSuite,
  rebuild: rebuildSuite,
  forks: forksSuite,
  backlog: backlogSuite,
  idle: idleSuite,
  "busy-team": busyTeamSuite,
  "bad-input": badInputSuite,
};

const FACTORS: Record<string, number> = { "": 1, k: 1e3, m: 1e6 };

function parseAmount(text: string): number {
  const [, digits, suffix = ""] = /^([\d.]+)([km]?)$/.exec(text.toLowerCase()) ?? [];
  const amount = Number(digits) * (FACTORS[suffix] ?? 1);
  if (!(amount > 0)) throw new InvalidArgumentError("Give a number above 0, such as 0.1, 20k or 1M.");
  return amount;
}

const names = Object.keys(SUITES);
const { rows, ...options } = new Command("npm run bench --")
  .description("Times the built product beside yardsticks from the same run, and prints a Markdown table.")
  .addOption(new Option("--rows <suites...>", "the suites to run").choices(names).default(names, "all"))
  .option("--events <number>", "events in the ingest, mixed and upgrade suites", parseAmount, 100_000)
  .option("--history-mb <number>", "megabytes of transcripts in the import suite", parseAmount, 300)
  .option("--scale <factor>", "size of the other suites' loads", parseAmount, 1)
  .option("--seed <number>", "seed of the workloads", parseAmount, 1)
  .option("--database <url>", "a Postgres server on which to make scratch databases, in place of the embedded one")
  .parse()
  .opts<Options & { rows: string[] }>();

if (process.platform !== "linux")
  throw new Error("The benchmark reads CPU time and memory from /proc, so it needs Linux.");

const machine = `${os.availableParallelism()} cores of ${os.cpus()[0]?.model}, ${Math.round(os.totalmem() / 2 ** 30)} GiB`;
console.log(
  `${options.database ? "Postgres server" : "Embedded database"}, seed ${options.seed}; ${machine}, Node ${process.version}.\n`,
);
console.log(TABLE_HEAD);

const results: (boolean | null)[] = [];
for (const [name, suite] of Object.entries(SUITES).filter(([name]) => rows.includes(name))) {
  try {
    for await (const row of runSuite(suite, options)) {
      console.log(formatRow(row));
      results.push(isMet(row));
    }
  } catch (error) {
    console.log(`| The rest of the suite \`${name}\` | | | | | **failed** |`);
    console.error(error);
    process.exitCode = 1;
  }
}
const targets = results.filter((met) => met !== null);
console.log(`\n${targets.filter(Boolean).length} of ${targets.length} targets met.`);
