import { expect, test } from "@playwright/test";
import { rulesInForce } from "@/lib/rules/in-force";
import { analyse } from "@/lib/rules/match";
import { verdictOf } from "@/lib/rules/testing/verdict";
import { describeInput } from "@/lib/sources/tool-input";
import { playRuleCases } from "./generated/rule-decisions";

const [first, last = first] = (process.env.RULE_SEEDS ?? "1-4").split("-").map(Number);

for (let seed = first; seed <= last; seed++) {
  test(`the client decides generated calls as lib/rules does, or that says unknown: seed ${seed}`, async () => {
    const { snapshot, decisions } = await playRuleCases(seed);
    const rules = rulesInForce(snapshot);
    const judged = decisions.map((decision) => {
      const call = analyse({ ...decision, ...snapshot, target: describeInput(decision.input).target });
      return { ...decision, expected: verdictOf(rules, call) };
    });
    const known = judged.filter(({ expected }) => expected !== "unknown");
    console.log(`seed ${seed}: ${judged.length} decisions, ${judged.length - known.length} unknown`);
    expect(
      known.filter(({ decided, expected }) => decided !== expected),
      JSON.stringify(snapshot.files),
    ).toEqual([]);
    expect(known.length).toBeGreaterThan(80);
  });
}
