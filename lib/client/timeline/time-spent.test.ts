import fc from "fast-check";
import { expect, test } from "vitest";
import { sumOf } from "@/lib/common/lists";
import { ACTIVITIES } from "./activity";
import { span } from "./testing/spans";
import { timeSpent } from "./time-spent";
import { buildTree } from "./tree";

const spentIn = (spans) => timeSpent(buildTree(spans).roots.filter((node) => node.span.kind === "prompt"));
const turn = (id, startMs, durationMs) => span(id, "prompt", startMs, durationMs, { turnId: id });

test("parallel calls share their time, and a command in the background takes none", () => {
  const spent = spentIn([
    turn("p", 0, 100),
    span("r", "response", 0, 20, { turnId: "p", model: "opus" }),
    span("serve", "tool", 20, 5000, { turnId: "p", name: "Bash", background: true, foregroundMs: 0 }),
    span("a", "tool", 20, 60, { turnId: "p", name: "Bash", waitMs: 10 }),
    span("b", "tool", 40, 20, { turnId: "p", name: "Grep" }),
  ]);
  expect(spent).toMatchObject({ model: 20, waiting: 10, tools: 50, other: 20, total: 100 });
  expect(Object.fromEntries(spent.byName.tools)).toEqual({ Bash: 40, Grep: 10 });
});

test("a command is tool time until it is moved to the background", () => {
  const moved = span("build", "tool", 10, 5000, { turnId: "p", background: true, foregroundMs: 80 });
  expect(spentIn([turn("p", 0, 100), moved])).toMatchObject({ tools: 80, other: 20 });
});

test("the parts add up to the time in turns, however they overlap", () => {
  const time = fc.nat(200);
  const row = fc.tuple(fc.constantFrom("tool", "response"), time, time, fc.nat(30), fc.constantFrom("a", "b", "c"));
  const property = fc.property(fc.array(row), time, (rows, secondAt) => {
    const spent = spentIn([
      turn("p0", 0, 100),
      turn("p1", secondAt, 100),
      ...rows.map(([kind, at, ms, waitMs, name], n) =>
        span(`s${n}`, kind, at, ms, { turnId: `p${n % 2}`, name, model: name, waitMs }),
      ),
    ]);
    expect(spent.total).toBe(100 + Math.min(100, secondAt));
    expect(spent.other).toBeGreaterThanOrEqual(0);
    for (const activity of ACTIVITIES)
      expect(sumOf([...spent.byName[activity].values()], (ms) => ms)).toBeCloseTo(spent[activity], 6);
  });
  fc.assert(property, { seed: 20_270_104 });
});
