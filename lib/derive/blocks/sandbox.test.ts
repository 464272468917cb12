import { expect, test } from "vitest";
import { sessionRecords } from "@/lib/server/projection/testing/builders";
import { toMetadata } from "@/lib/sources/metadata";
import { deriveRecords } from "../testing/derive-records";

const derive = (records) => deriveRecords(records).rows;

// The rows are those of client 2.1.358 under bubblewrap.

const { prompt, answer, row } = sessionRecords("s");
const READ_ONLY = "Exit code 1\n/bin/bash: line 1: build/a.txt: Read-only file system";
const HIDDEN = "Exit code 1\ncat: build/a.txt: No such file or directory";
const inSandbox = (error, more = {}) => ({ error, fields: { sandboxed: true, sandboxViolations: [], ...more } });
const outside = (error?) => ({ error, input: { dangerouslyDisableSandbox: true }, fields: { sandboxed: false } });

const recordsOf = (calls) => [
  prompt(0, "Build it"),
  ...calls.flatMap(({ error, input, fields }, index) => {
    const use = {
      type: "tool_use",
      id: `c${index}`,
      name: "Bash",
      input: { command: "echo a > build/a.txt", ...input },
    };
    const result = { type: "tool_result", tool_use_id: use.id, content: error ?? "Done", is_error: Boolean(error) };
    const permissionDecision = { decision: "accept", source: input ? "user_temporary" : "config" };
    return [
      answer(10 * index + 1, `m${index}`, {}, { content: [use] }),
      row(10 * index + 2, { type: "user", message: { content: [result] }, permissionDecision, ...fields }),
    ];
  }),
];

test.each([
  ["a refused write", [inSandbox(READ_ONLY)], [true]],
  ["a reported violation", [inSandbox("Exit code 56\ncurl: (56)", { sandboxViolations: [{}] })], [false]],
  ["a hidden file that a retry outside finds", [inSandbox(HIDDEN), outside()], [true]],
  ["a refusal in an older client, and a retry outside", [{ error: READ_ONLY }, outside()], [true]],
  ["a missing file", [inSandbox(HIDDEN)], []],
  ["a failing test", [inSandbox("Exit code 1\n2 tests failed"), outside()], []],
  ["a key that a server refuses", [inSandbox("Exit code 255\ngit@host: Permission denied (publickey).")], []],
  ["a script that is not executable", [inSandbox("Exit code 126\nbash: ./a.sh: Permission denied")], []],
  ["a refusal without a sandbox", [{ error: READ_ONLY }], []],
  ["a refusal that is the same outside", [inSandbox(READ_ONLY), outside(READ_ONLY)], []],
])("the sandbox's blocks for %s, with and without content", (_name, calls, inferred) => {
  for (const records of [recordsOf(calls), recordsOf(calls).map(toMetadata)]) {
    expect(derive(records).blocks).toMatchObject(inferred.map((one) => ({ by: "sandbox", inferred: one })));
  }
});

test("a retry outside the sandbox is a workaround, with who approved it", () => {
  expect(derive(recordsOf([inSandbox(READ_ONLY), outside()])).blocks).toMatchObject([
    { reason: READ_ONLY, aftermath: "workaround", leads: [{ spanId: "c1", kind: "unsandboxed", approvedBy: "user" }] },
  ]);
});

test("a retry inside the sandbox did not go through", () => {
  const { blocks } = derive(recordsOf([inSandbox(READ_ONLY), inSandbox(READ_ONLY)]));
  expect(blocks[0].aftermath).toBe("retried");
});
