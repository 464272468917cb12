import { constants } from "node:os";
import { Command, Option } from "commander";
import { positiveNumber } from "@/collector/commands/positive-number";
import { codeOf } from "@/lib/common/errors";
import { describeFailure } from "./describe-failure";
import { asCsv, asJson, asTable } from "./formats";
import { refuseUnlessQuery } from "./read-only";
import { runQuery } from "./run-query";

/** The most that Postgres takes. */
const MAX_TIMEOUT_MS = 2 ** 31 - 1;

const EXAMPLES = `
Examples:
  hookscope sql "SELECT model, sum(cost_usd) FROM figures.requests GROUP BY 1"
  hookscope sql --csv < report.sql > report.csv`;

async function readQuery(argument: string | undefined): Promise<string> {
  if (argument !== undefined && argument !== "-") return argument;
  if (argument === undefined && process.stdin.isTTY) throw new Error("Give a query, as an argument or on stdin.");
  return (await import("node:stream/consumers")).text(process.stdin);
}

/** The first signal hangs up, which stops the query, and lets any copy of the data be removed. */
function abortOnSignal(): AbortSignal {
  const interrupted = new AbortController();
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"] as const) {
    process.on(signal, () => {
      process.exitCode = 128 + constants.signals[signal];
      if (interrupted.signal.aborted) process.exit();
      interrupted.abort();
    });
  }
  return interrupted.signal;
}

async function printQuery(argument: string | undefined, options: { json?: true; csv?: true; timeout: number }) {
  const text = await readQuery(argument);
  refuseUnlessQuery(text);
  const signal = abortOnSignal();
  const query = { text, signal, timeoutMs: Math.min(Math.ceil(options.timeout * 1000), MAX_TIMEOUT_MS) };
  const result = await runQuery(query).catch((error) => {
    if (signal.aborted) process.exit();
    throw new Error(describeFailure(error, query), { cause: error });
  });
  if (result.isRebuilding) console.error("Sessions are being derived again, so figures may be incomplete for now.");
  signal.addEventListener("abort", () => process.exit());
  process.stdout.on("error", (error) => {
    // A reader such as `head` has seen enough.
    if (codeOf(error) === "EPIPE") return;
    console.error(`hookscope: Cannot write the result: ${error.message}.`);
    process.exitCode = 1;
  });
  process.stdout.write(await (options.json ? asJson : options.csv ? asCsv : asTable)(result));
}

export const sqlCommand = new Command("sql")
  .description("run one read-only query, while the server runs or not")
  .argument("[query]", "on the views in the schemas figures and content; by default read from stdin")
  .option("--json", "print an array of row objects")
  .addOption(new Option("--csv", "print CSV").conflicts("json"))
  .option("--timeout <seconds>", "stop the query after this long", positiveNumber, 30)
  .addHelpText("after", EXAMPLES)
  .action(printQuery);
