import { sumOf } from "@/lib/common/lists";
import { CONTEXT_GROUPS } from "@/lib/model/context";
import { COST_GROUPS } from "@/lib/model/cost";
import { expect, loadRecordings, RECORDINGS, recordedTest, test, truthOf } from "./support";
import { expectBlocks, expectCounts, expectTruth } from "./support/expect-truth";

const SESSIONS = RECORDINGS.flatMap((name) => truthOf(name).sessions);

/** Only OTLP says that a hook stopped a switch by timing out, which is the one way to do so without a reason. */
function withoutOtlp(block) {
  const timedOut = block.kind === "model_switch" && block.by === "hook" && block.reasonContains === null;
  return timedOut ? { ...block, by: "unknown" } : block;
}

for (const name of RECORDINGS) {
  recordedTest(`the figures of the recording ${name} are what really happened`, async ({ product }) => {
    for (const truth of truthOf(name).sessions) await expectTruth(product, truth);
  });
}

recordedTest("the total is that of all recordings, however it is grouped", async ({ product }) => {
  const total = (items) => items.reduce((sum, { costUsd }) => sum + costUsd, 0);
  for (const groupBy of COST_GROUPS) {
    const { items } = await product.json(`/api/v1/cost?groupBy=${groupBy}`);
    expect.soft(total(items), groupBy).toBeCloseTo(total(SESSIONS), 6);
  }
  const carried = await product.json("/api/v1/cost/context");
  for (const group of CONTEXT_GROUPS) {
    expect
      .soft(
        sumOf(carried[group], ({ usd }) => usd),
        group,
      )
      .toBeCloseTo(total(SESSIONS), 6);
    expect.soft(carried[group].at(-1).usd, `the rest beside ${group}`).toBeGreaterThan(0);
  }
});

test("the figures come out the same when the sources arrive last to first, and then all again", async ({ product }) => {
  for (const source of ["otlp", "transcripts", "hooks"] as const) {
    await loadRecordings(product, RECORDINGS.toReversed(), [source]);
  }
  await loadRecordings(product);
  for (const truth of SESSIONS) await expectTruth(product, truth);
});

test("hooks give the counts and leave usage unknown; transcripts add the blocks", async ({ product }) => {
  await loadRecordings(product, RECORDINGS, ["hooks"]);
  for (const truth of SESSIONS) {
    await expectCounts(product, truth);
    expect((await product.json(`/api/v1/sessions/${truth.id}`)).costUsd).toBeNull();
  }
  await loadRecordings(product, RECORDINGS, ["transcripts"]);
  for (const truth of SESSIONS) await expectBlocks(product, { ...truth, blocks: truth.blocks.map(withoutOtlp) });
});
