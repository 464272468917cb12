import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { findProgram } from "@/scripts/find-program.mjs";
import { expect, test } from "../support";
import { generateScenario } from "./generated/generate";
import { SeedChecker } from "./generated/seed-checker";

/** Between them they have each mode, a resume and a fork. `npm run seeds` runs any others. */
const SEEDS = [14, 16, 21];

const textOf = (seeds: number[]) => JSON.stringify(seeds.map(generateScenario));

test("a seed always gives the same scenario, and a hundred seeds give every shape", () => {
  expect(textOf([7])).toBe(textOf([7]));
  expect(generateScenario(7).runs).not.toEqual(generateScenario(8).runs);
  const hundred = textOf(Array.from({ length: 100 }, (_, seed) => seed));
  const shapes = `"mode":"print" "mode":"sdk" "mode":"terminal" "forkOf" "compact" "extraTokens" "via" "interrupt" "finish"
    "during":[{"type" "stops" "error" "stopBlocked" "by":"rule" "by":"hook" "by":"user" "by":"mode" "Skill" "prompt":"/
    "command":"cd mcp__tracker__get_issue "run_in_background":true`;
  expect(shapes.split(/\s+/).filter((shape) => !hundred.includes(shape))).toEqual([]);
});

test("generated sessions agree with the truth, live and imported", async ({ product, newProduct }, testInfo) => {
  test.skip(!findProgram("tmux"), "needs tmux");
  test.slow();
  const checker = new SeedChecker(product, await newProduct().start(), testInfo.outputDir);
  for (const { seed, differences, unplayed } of await Promise.all(SEEDS.map((seed) => checker.play(seed)))) {
    expect.soft({ differences, unplayed }, `seed ${seed}`).toEqual({ differences: [] });
  }
  expect(await checker.sums()).toEqual([]);

  await test.step("and a truth that differs is found, without the client", async () => {
    const file = join(checker.folderOf(SEEDS[0]), "truth.json");
    const sessions = JSON.parse(readFileSync(file, "utf8"));
    sessions[0].calls[0].turn++;
    writeFileSync(file, JSON.stringify(sessions));
    const { differences } = await checker.replay(SEEDS[0]);
    expect(differences.filter((line) => line.includes(": the turn is "))).toHaveLength(2);
  });
});
