import { diffLines, structuredPatch } from "diff";
import { expect, test } from "vitest";
import { sumOf } from "@/lib/common/lists";
import { netChangeOf } from "./net-change";

const edit = (before, after) => ({ tool_response: { structuredPatch: structuredPatch("", "", before, after).hunks } });
const create = (content) => ({ toolUseResult: { type: "create", content } });
const editsOf = (versions) => versions.slice(1).map((after, index) => edit(versions[index], after));
const LONG = Array.from({ length: 60 }, (_, line) => `line ${line}\n`).join("");

test.each([
  ["a line changed twice", ["a\nb\n", "a\nB\n", "a\nC\n"]],
  ["a line put back", ["a\nb\n", "a\nB\n", "a\nb\n"]],
  ["a last line that gains its line break", ["a\nb", "A\nb", "A\nb\nc\n"]],
  ["a file that is emptied and filled", ["a\nb\n", "", "b\nc\n"]],
  [
    "edits far apart, from the bottom up",
    [
      LONG,
      LONG.replace("line 50", "x"),
      LONG.replace("line 50", "y").replace("line 3\n", "").replace("line 30", "p\nq"),
    ],
  ],
])("%s counts as a diff of the first and last text does", (_name, versions) => {
  const parts = diffLines(versions[0], versions.at(-1));
  const count = (change) => sumOf(parts, (part) => (part[change] ? part.count : 0));
  expect(netChangeOf(editsOf(versions))).toEqual({ added: count("added"), removed: count("removed") });
});

test("a new file has only added lines, though its patches show tabs as spaces", () => {
  expect(netChangeOf([create("\ta\r\nb\r\n"), edit("  a\nb\n", "  a\nB\nc\n")])).toEqual({ added: 3, removed: 0 });
});

test.each([
  ["something else changed the file between", [edit("a\nb\n", "a\nB\n"), edit("z\na\nB\n", "z\na\nC\n")]],
  ["it was made anew", [edit("a\n", "b\n"), create("c\n")]],
  ["a secret was replaced", editsOf(["[REDACTED]\n", "x\n", "[REDACTED]\n"])],
  ["its text was cut", [create("a\n[cut by Hookscope: 9 more characters]"), edit("a\n", "b\n")]],
])("there is no net change where %s", (_name, payloads) => {
  expect(netChangeOf(payloads)).toBeUndefined();
});
