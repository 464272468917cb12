import { expect, test } from "vitest";
import { parsePullRequestUrl } from "@/lib/model/changes";
import { createRedactor } from "@/lib/redact";
import { editIn } from "./edit-result";
import { createSanitizer } from "./sanitize";

const patch = (...lines) => ({ structuredPatch: [{ lines }] });

test.each([
  [patch("+++a", "---b", " c", "\\ No newline at end of file"), { added: 1, removed: 1 }],
  [patch("+a", "[cut by Hookscope: 5 more items]"), undefined],
  [
    { type: "create", content: "" },
    { created: true, added: 0, removed: 0 },
  ],
  [
    { type: "create", content: "a\r\n\r\nb" },
    { created: true, added: 3, removed: 0 },
  ],
  [{ type: "create", content: "a\n[cut by Hookscope: 9 more characters]" }, { created: true }],
  [
    { type: "update", content: "a", originalFile: "a", structuredPatch: [] },
    { added: 0, removed: 0 },
  ],
  [{ type: "update", content: "a", originalFile: null, structuredPatch: [] }, undefined],
  [{ notebook_path: "a.ipynb", error: "No such cell" }, { withheld: true }],
])("the result %j", (result, edit) => {
  expect(editIn(result)).toEqual(edit);
});

test("masking changes no count, however often it is done", () => {
  const sanitize = createSanitizer({
    keepsContent: true,
    redactor: createRedactor([String.raw`BEGIN[\s\S]*?END`, "\\d"]),
  });
  const line = { id: "a", at: "", payload: { tool_response: { type: "create", content: "BEGIN\na\nEND\nb\n" } } };
  const { tool_response } = sanitize(sanitize(line)).payload;
  expect(tool_response.content).not.toContain("BEGIN");
  expect(editIn(tool_response)).toEqual({ created: true, added: 4, removed: 0 });
});

test.each([
  ["https://dev:secret@GitHub.com/a/b/pull/12/files?token=x#issuecomment-3", "https://github.com/a/b/pull/12"],
  ["https://git.example.com/a/b/c/-/merge_requests/7", "https://git.example.com/a/b/c/-/merge_requests/7"],
  ["javascript://host/a/b/pull/1", undefined],
  ["https://github.com/[REDACTED]/b/pull/1", undefined],
  ["https://github.com/a/b/issues/1", undefined],
])("the address %s is kept as %s", (text, url) => {
  expect(parsePullRequestUrl(text)?.url).toBe(url);
});
