import { rm } from "node:fs/promises";
import path from "node:path";
import { Command, InvalidArgumentError } from "commander";
import { sumOf } from "@/lib/common/lists";
import { findProgram } from "@/scripts/find-program.mjs";
import { Product } from "../../support/product";
import { SeedChecker, type Verdict } from "./seed-checker";

function parseSeeds(text: string, earlier: number[] = []): number[] {
  const [, first, last = first] = /^(\d{1,9})(?:-(\d{1,9}))?$/.exec(text) ?? [];
  const length = Number(last) - Number(first) + 1;
  if (!(length > 0)) throw new InvalidArgumentError("Give a number or a range, such as 7 or 1000-1199.");
  return [...new Set([...earlier, ...Array.from({ length }, (_, index) => Number(first) + index)])];
}

function parseJobs(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a whole number above 0.");
  return Number(text);
}

const program = new Command("npm run seeds --")
  .description("play generated scenarios in the real Claude Code, and compare Hookscope with what happened")
  .argument("<seeds...>", "numbers or ranges, such as 7 or 1000-1199", parseSeeds)
  .option("--jobs <count>", "how many seeds run at once", parseJobs, 4)
  .option("--folder <path>", "where the records of seeds that differ are kept", "seed-records")
  .option("--keep", "keep the records of every seed")
  .option("--replay", "check kept records again, without the client")
  .parse();
const seeds: number[] = program.processedArgs[0];
const { jobs, folder, keep, replay } = program.opts();
if (!replay && !findProgram("tmux")) program.error("The terminal scenarios need tmux.");

const verdicts: Verdict[] = [];

async function checkNext(checker: SeedChecker) {
  for (let seed = seeds.shift(); seed !== undefined; seed = seeds.shift()) {
    const verdict = await (replay ? checker.replay(seed) : checker.play(seed));
    const { differences, unplayed, turns, calls } = verdict;
    verdicts.push(verdict);
    if (unplayed) console.log(`seed ${seed} could not be played: ${unplayed}`);
    else if (differences.length > 0) console.log(differences.join("\n"));
    else {
      console.log(`seed ${seed} agrees: ${turns} turns, ${calls} calls`);
      if (!keep && !replay) await rm(checker.folderOf(seed), { recursive: true });
    }
  }
}

function report(label: string, holds: (verdict: Verdict) => unknown): number {
  const found = verdicts.filter(holds).map(({ seed }) => seed);
  console.log(`${found.length} ${label}${found.length > 0 ? `: ${found.sort((a, b) => a - b).join(" ")}` : ""}`);
  return found.length;
}

const [live, imported] = [new Product(), new Product()];
try {
  await Promise.all([live.start(), imported.start()]);
  const checker = new SeedChecker(live, imported, path.resolve(folder));
  // Every job ends its clients before an error ends the program.
  const failure = (await Promise.allSettled(Array.from({ length: jobs }, () => checkNext(checker)))).find(
    (job) => job.status === "rejected",
  );
  if (failure) throw failure.reason;
  const sums = await checker.sums();
  const [turns, calls] = [sumOf(verdicts, ({ turns }) => turns), sumOf(verdicts, ({ calls }) => calls)];
  console.log([...sums, "", `${verdicts.length} seeds, ${turns} turns, ${calls} calls`].join("\n"));
  const differing = report("differed", ({ differences }) => differences.length);
  const unplayed = report("could not be played", ({ unplayed }) => unplayed);
  if (sums.length + differing + unplayed > 0) process.exitCode = 1;
} finally {
  await Promise.all([live.dispose(), imported.dispose()]);
}
