import fc from "fast-check";
import { expect, test } from "vitest";
import { SPAN_KINDS } from "@/lib/model/api/span";
import { sectionsOf } from ".";

const spanOf = (kind, name, rest = {}) => ({
  id: "t",
  kind,
  name,
  startMs: 0,
  durationMs: 0,
  status: "ok",
  recordIds: [],
  ...rest,
});
const hook = (hook_event_name, fields) => ({
  id: "",
  at: "",
  source: "hook",
  payload: { hook_event_name, session_id: "s", ...fields },
});
const row = (content, fields = {}) => ({
  id: "",
  at: "",
  source: "transcript",
  payload: { message: { content }, ...fields },
});
const texts = (sections) =>
  Object.fromEntries(sections.map(({ title, text, lines, fields }) => [title, text ?? lines ?? fields]));

test("a command shows its streams apart and without colour codes", () => {
  const tool_response = { stdout: "\u001b[32mok\u001b[0m\n", stderr: "warning" };
  const records = [hook("PostToolUse", { tool_input: { command: "make", timeout: 5 }, tool_response })];
  expect(texts(sectionsOf(spanOf("tool", "Bash"), records))).toEqual({
    Input: [{ label: "Timeout", value: "5" }],
    Command: "make",
    Output: "ok",
    "Standard error": "warning",
  });
});

test("an edit shows the patch that was applied, with its line numbers", () => {
  const structuredPatch = [{ oldStart: 7, newStart: 9, lines: [" a", "-b", "+c", "\\ No newline at end of file"] }];
  const records = [row([{ tool_use_id: "t", content: "Updated" }], { toolUseResult: { structuredPatch } })];
  expect(texts(sectionsOf(spanOf("tool", "Edit"), records)).Change).toEqual([
    { change: "same", text: "a", line: 9 },
    { change: "removed", text: "b", line: 8 },
    { change: "added", text: "c", line: 10 },
  ]);
});

test("a blocked edit shows what was proposed, and its own answer out of a batch", () => {
  const tool_calls = [
    { tool_use_id: "other", tool_response: "fine" },
    {
      tool_use_id: "t",
      tool_input: { old_string: "a", new_string: "b" },
      tool_response: "<tool_use_error>Denied</tool_use_error>",
    },
  ];
  expect(
    texts(sectionsOf(spanOf("tool", "Edit", { status: "blocked" }), [hook("PostToolBatch", { tool_calls })])),
  ).toEqual({
    "Proposed change": [
      { change: "removed", text: "a" },
      { change: "added", text: "b" },
    ],
    "What Claude was told": "Denied",
  });
});

test("two long texts with nothing in common are shown whole", () => {
  const lines = (mark) => Array.from({ length: 20_000 }, (_, i) => `${mark}${i}`).join("\n");
  const records = [hook("PreToolUse", { tool_input: { old_string: lines("a"), new_string: lines("b") } })];
  expect(sectionsOf(spanOf("tool", "Edit"), records)[0].lines).toHaveLength(40_000);
});

test("a reply is joined from its rows", () => {
  const records = [
    row([{ type: "thinking", thinking: "Hm" }]),
    row([{ type: "text", text: "One" }]),
    row([{ type: "text", text: "Two" }]),
  ];
  expect(texts(sectionsOf(spanOf("response", "Response"), records))).toEqual({ Thinking: "Hm", Reply: "One\n\nTwo" });
});

test("an unknown event shows its own fields", () => {
  expect(texts(sectionsOf(spanOf("event", "Future"), [hook("Future", { new_thing: 3, notes: "a\nb" })]))).toEqual({
    Details: [{ label: "New thing", value: "3" }],
    Notes: "a\nb",
  });
});

test("fields of any type give sections that can be sent", () => {
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { maxDepth: 4 },
      fc.constantFrom("t", "tool_use", "PostToolUse", "PostToolBatch", "constructor", null, 5),
      fc.array(tie("value"), { maxLength: 3 }),
      fc.dictionary(
        fc.constantFrom(
          ..."content structuredPatch lines edits todos filenames file text stdout toString tool_use_id".split(" "),
        ),
        tie("value"),
        { maxKeys: 4 },
      ),
    ),
  }));
  const fields = "hook_event_name tool_input tool_response tool_calls message toolUseResult attachment prompt".split(
    " ",
  );
  const record = fc.record({
    source: fc.constantFrom("hook", "transcript", "otlp"),
    payload: fc.record(Object.fromEntries(fields.map((field) => [field, value]))),
  });
  const span = fc.tuple(
    fc.constantFrom("tool", "tool", ...SPAN_KINDS),
    fc.constantFrom("Bash", "Edit", "TodoWrite", "Agent", "prompt", "Grep"),
  );
  fc.assert(
    fc.property(span, fc.array(record), ([kind, name], records) => {
      for (const section of sectionsOf(spanOf(kind, name), records)) expect(section.title).toEqual(expect.any(String));
    }),
    { seed: 3, numRuns: 500 },
  );
});
