import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "../support";
import { record } from "./record";
import { bash, commandHook, type Scenario, turn } from "./scenario";

const ALLOW = { hookSpecificOutput: { hookEventName: "PermissionRequest", decision: { behavior: "allow" } } };

/** A hook stands in for a person who answers only once the test has seen the wait. */
const slowAnswer: Scenario = {
  about: "A permission prompt that stays open",
  settings: { hooks: { PermissionRequest: [commandHook("sh $CWD/answer.sh")] } },
  files: { "answer.sh": `until [ -e $HOME/seen ]; do sleep 0.1; done\necho '${JSON.stringify(ALLOW)}'\n` },
  runs: [
    {
      mode: "sdk",
      model: "claude-sonnet-4-6",
      steps: [turn("Make a release folder.", [bash("mkdir release", { answer: "wait" })], "Done.")],
    },
  ],
};

test("a session says what it wants to run for as long as it waits", async ({ product }) => {
  await product.must("install");
  const waits = async () => (await product.json("/api/v1/sessions")).items.map(({ waiting }) => waiting);
  const recorded = record(product, slowAnswer);
  try {
    await expect.poll(waits, { timeout: 120_000 }).toMatchObject([{ tool: "Bash", summary: "mkdir release" }]);
  } finally {
    writeFileSync(join(product.home, "seen"), "");
    await recorded;
  }
  expect(await waits()).toEqual([null]);
});
