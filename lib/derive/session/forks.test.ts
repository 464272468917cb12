import { expect, test } from "vitest";
import { sessionRecords } from "@/lib/server/projection/testing/builders";
import { recording } from "@/lib/server/projection/testing/recordings";
import { deriveRecords, deriveSessions } from "../testing/derive-records";
import { sharedIdsOf } from "./forks";

const history = (s) => [
  s.prompt(0, "Begin", { uuid: "p1" }),
  s.answer(1, "m1", { input_tokens: 100 }, { uuid: "a1", content: [{ type: "tool_use", id: "t", name: "Bash" }] }),
  s.row(2, { uuid: "r1", type: "user", message: { content: [{ type: "tool_result", tool_use_id: "t" }] } }),
];

test("copies count for the fork that made them, although its own fork went on before it did", () => {
  const [root, fork, leaf] = ["root", "z-fork", "a-leaf"].map(sessionRecords);
  const queued = (s, seconds) => s.row(seconds, { type: "queue-operation" });
  const middle = (s) => [s.prompt(30, "Try", { uuid: "p2" }), s.answer(31, "m2", { input_tokens: 20 })];
  const ownWork = [leaf.prompt(60, "Go on"), leaf.answer(61, "m3", { input_tokens: 7 })];
  expect(
    deriveSessions([
      ...[queued(root, 0), ...history(root)],
      ...[...history(fork), queued(fork, 29), ...middle(fork), fork.prompt(90, "Later")],
      ...[...history(leaf), ...middle(leaf), queued(leaf, 59), ...ownWork],
    ]),
  ).toMatchObject({
    root: { session: { prompts: 1, toolCalls: 1, input: 100, isFork: false } },
    "z-fork": { session: { prompts: 2, toolCalls: 0, input: 20, parentId: "root" } },
    "a-leaf": { session: { prompts: 1, toolCalls: 0, input: 7, parentId: "z-fork" } },
  });
});

test("copies count for nobody when the parent is missing, and then the fork's unitemised rest is unknown", () => {
  const { truth, transcripts } = recording("fork");
  const [parent, fork] = truth.sessions;
  expect(deriveRecords(transcripts.filter((line) => line.payload.sessionId === fork.id)).session).toMatchObject({
    ...{ prompts: 1, toolCalls: 1, blocks: 0, input: fork.tokens.input },
    ...{ parentId: parent.id, unitemisedNanos: undefined },
  });
});

/** Such as `a1 M2`: a row `a` at time 1, and a message `M` at time 2. */
const ids = (text) => text.split(" ").map(([id, at]) => ({ id, at: Number(at), isMessage: id < "a" }));

test.each([
  ["rows with the same ids", "a1 M2 b3", "a1 M2 c4", "aM", 4],
  ["a fork that has done nothing yet", "a1 M2 b3", "a1 M2", "aM", undefined],
  ["rows to which the SDK gave new ids", "a1 M2 b3", "x1 M2 y3 z4", "M", 4],
  ["a gateway's message id at another time", "a1 M2", "x3 M4", "", undefined],
  ["a message id that comes again after they part", "a1 M2 N3", "a1 M2 x4 N5", "aM", 4],
])("the shared ids of %s", (_name, parent, fork, want, partedAt) => {
  const found = sharedIdsOf(ids(parent), ids(fork));
  expect([found.shared.map(({ id }) => id).join(""), found.partedAt]).toEqual([want, partedAt]);
});
