import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { noTokens } from "@/lib/model/usage";
import { modelPeriods, usageSeries } from "./activity";
import { buildAxis, moveZoom, zoomAxis } from "./axis";
import { marksOf, PROBLEM_MARKS, placeMarks } from "./marks";
import { resumeCommand } from "./resume-command";
import { narrow, stepThrough, unfoldedFromMs, visibleRows } from "./rows";
import { span } from "./testing/spans";
import { timeSpent } from "./time-spent";
import { buildTree } from "./tree";

const HOUR = 3_600_000;
const inTurn = (rest = {}) => ({ turnId: "p1", ...rest });
const SESSION = [
  span("p1", "prompt", 0, 100),
  span("r1", "response", 0, 10, inTurn({ model: "opus", tokens: noTokens(), costUsd: 1, contextTokens: 50 })),
  span("read", "tool", 10, 20, inTurn({ responseId: "r1", status: "failed" })),
  span("task", "tool", 12, 88, inTurn({ responseId: "r1" })),
  span("agent", "subagent", 15, 80, inTurn({ parentId: "task" })),
  span(
    "r2",
    "response",
    15,
    25,
    inTurn({ parentId: "agent", thread: "subagent", model: "haiku", tokens: noTokens(), costUsd: 0.5 }),
  ),
  span("rm", "tool", 40, 50, inTurn({ parentId: "agent", status: "blocked", waitMs: 45 })),
  span("switch", "switch", 200, 0, inTurn({ model: "sonnet" })),
  span("p2", "prompt", HOUR, 100),
  span("ls", "tool", HOUR, 100, { turnId: "p2" }),
];
const tree = buildTree(SESSION);
const ids = (nodes) => nodes.map((node) => (node.node ?? node).span.id).join(" ");
const seeded = { seed: 4, numRuns: 300 };

const anyId = fc.constantFrom(..."abcdefgh");
const anySpans = fc.uniqueArray(
  fc.record({
    id: anyId,
    kind: fc.constantFrom("prompt", "tool", "subagent", "switch"),
    startMs: fc.nat(10 * HOUR),
    durationMs: fc.option(fc.nat(HOUR)),
    parentId: fc.option(anyId, { nil: undefined }),
    turnId: fc.option(anyId, { nil: undefined }),
    name: fc.constant("x"),
    status: fc.constant("ok"),
  }),
  { selector: ({ id }) => id, minLength: 1 },
);

describe("the tree", () => {
  test("nests a subagent under its call, and keeps a switch between the turns", () => {
    expect(tree.nodes.map((node) => `${node.depth}${node.span.id}`).join(" ")).toBe(
      "0p1 1r1 1read 1task 2agent 3r2 3rm 0switch 0p2 1ls",
    );
    expect(tree.byId.get("p1")).toMatchObject({ toolCalls: 3, failures: 1, blocks: 1, endMs: 100 });
  });

  test("groups the calls that overlap", () => {
    expect(tree.byId.get("task").parallel).toEqual({ index: 1, count: 2 });
    const calls = [
      [0, 50],
      [10, 5],
      [30, 5],
      [50, 5],
    ].map(([start, length], i) => span(`t${i}`, "tool", start, length, inTurn()));
    expect(buildTree([SESSION[0], ...calls]).nodes.map((node) => node.parallel?.count)).toEqual([
      undefined,
      3,
      3,
      3,
      undefined,
    ]);
  });

  test("holds each span once, whatever its parents", () => {
    fc.assert(
      fc.property(anySpans, (spans) => {
        const rows = visibleRows(buildTree(spans), null, () => true);
        expect(ids(rows).split(" ").sort()).toEqual(spans.map(({ id }) => id).sort());
      }),
      seeded,
    );
  });
});

describe("rows", () => {
  test("fold", () =>
    expect(ids(visibleRows(tree, null, ({ span }) => span.id === "p1"))).toBe("p1 r1 read task switch p2"));

  test("keep the way to what a filter or a zoom leaves", () => {
    expect(ids(visibleRows(tree, narrow(tree, ["blocks"], null), () => true))).toBe("p1 task agent rm");
    expect(ids(visibleRows(tree, narrow(tree, [], [150, HOUR]), () => true))).toBe("switch p2 ls");
  });

  test("start unfolded in a short session, and in the last turn of a long one", () => {
    const many = Array.from({ length: 200 }, (_, i) => span(`t${i}`, "tool", i, 1, inTurn()));
    expect([unfoldedFromMs(tree), unfoldedFromMs(buildTree([...SESSION, ...many]))]).toEqual([-Infinity, HOUR]);
  });

  test("are stepped through in a circle", () => {
    const [read, rm] = [tree.byId.get("read"), tree.byId.get("rm")];
    const steps = [
      [null, 1],
      [read, 1],
      [rm, 1],
      [read, -1],
      [null, -1],
    ];
    expect(ids(steps.map(([from, direction]) => stepThrough([read, rm], from, direction)))).toBe("read rm read rm rm");
  });
});

describe("the axis", () => {
  const axis = buildAxis(SESSION);

  test("squeezes a long pause", () => {
    expect(axis.pauses).toEqual([[200, HOUR]]);
    expect(axis.shareAt(HOUR) - axis.shareAt(200)).toBeLessThan(0.05);
  });

  test("squeezes a long wait for permission, recorded or not, but not a command of some minutes", () => {
    expect(buildAxis([span("a", "tool", 0, HOUR, { waitMs: HOUR - 10 })]).pauses).toHaveLength(1);
    expect(buildAxis([span("a", "tool", 0, 9 * HOUR)]).pauses).toHaveLength(1);
    expect(buildAxis([span("a", "tool", 0, HOUR / 10)]).pauses).toHaveLength(0);
  });

  test("runs from 0 to 1 and can be inverted", () => {
    fc.assert(
      fc.property(anySpans, fc.double({ min: 0, max: 1, noNaN: true }), (spans, share) => {
        const { range, shareAt, timeAt } = buildAxis(spans);
        expect(range.map(shareAt)).toEqual([0, 1]);
        expect(shareAt(timeAt(share))).toBeCloseTo(share, 5);
      }),
      seeded,
    );
  });

  test("zooms about a time, stops at the ends, and lets go when all is in view", () => {
    const plain = buildAxis([span("a", "tool", 0, 1000)]);
    expect(moveZoom(plain, null, 0.5, 0, 900)).toEqual([500, 1000]);
    expect(moveZoom(plain, [250, 750], 1, -2)).toEqual([0, 500]);
    expect(moveZoom(plain, [250, 750], 2)).toBeNull();
    expect(zoomAxis(plain, [500, 1000]).shareAt(750)).toBe(0.5);
  });

  test("shows a block before a failure where marks crowd", () => {
    expect(placeMarks(marksOf(SESSION, PROBLEM_MARKS), axis, 0.2)).toMatchObject([{ kind: "block", count: 2 }]);
  });
});

test("a turn's time counts each moment once", () => {
  expect(timeSpent([tree.byId.get("p1")])).toMatchObject({ model: 20, tools: 25, waiting: 45 });
});

test("a response that no source timed fills the gap between the calls around it", () => {
  const reply = (id, startMs) => span(id, "response", startMs, null, inTurn({ thread: "main" }));
  const { nodes } = buildTree([SESSION[0], reply("a", 20), span("t", "tool", 25, 10, inTurn()), reply("b", 100)]);
  expect(nodes.map((node) => node.inferred)).toEqual([undefined, [0, 25], undefined, [35, 100]]);
});

test("a subagent adds to the cost, but changes neither the model nor the context", () => {
  expect(modelPeriods(SESSION).map(({ model }) => model)).toEqual(["opus", "sonnet"]);
  expect(usageSeries(SESSION).at(-1)).toEqual({ atMs: 15, contextTokens: 50, costUsd: 1.5 });
});

test.each([
  ["a-1", "/home/dev/shop", "cd /home/dev/shop && claude --resume a-1"],
  ["a'; b", "/my $shop", `cd '/my $shop' && claude --resume 'a'\\''; b'`],
  ["--print", "C:\\shop", "claude --resume='--print'"],
])("the resume command for %s keeps its parts as words", (id, cwd, command) =>
  expect(resumeCommand(id, cwd)).toBe(command),
);
