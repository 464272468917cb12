import { expect, test } from "vitest";
import { toMetadata } from "../metadata";
import { selectTranscriptRow } from "./select";

const AT = "2027-01-01T00:00:00.000Z";
const TEXT = "private ".repeat(5);
const size = { chars: TEXT.length };

const select = (row) => selectTranscriptRow({ sessionId: "s", ...row }, AT);
const attached = (attachment, more = {}) => select({ type: "attachment", uuid: "a", attachment, ...more });
const image = () => ({ type: "image", source: { type: "base64", media_type: "image/png", data: TEXT } });
const schema = { name: "Bash", description: TEXT };

test.each([
  [
    { type: "prompt_snapshot", systemPrompt: [TEXT, TEXT], tools: [{ name: "Bash", description: TEXT, schema }] },
    { systemPrompt: [size, size], tools: [{ name: "Bash", schema: { chars: JSON.stringify(schema).length } }] },
    { systemPrompt: { chars: 80 }, tools: [{ name: "Bash", schema: { chars: JSON.stringify(schema).length } }] },
  ],
  [
    { type: "instructions", files: [{ path: "/shop/CLAUDE.md", type: "Project", content: TEXT }] },
    { files: [{ path: "/shop/CLAUDE.md", content: size }] },
    { files: [{ type: "Project", content: size }] },
  ],
  [
    { type: "file", filename: "/shop/a.js", content: { file: { content: TEXT } } },
    { filename: "/shop/a.js", content: { file: { content: size } } },
    { content: size },
  ],
  [{ type: "skill_listing", content: TEXT, names: ["ship"] }, { content: size, names: ["ship"] }, { content: size }],
  [{ type: "queued_command", prompt: [image()] }, { prompt: [{ source: { data: size } }] }, {}],
  [{ type: "new_kind", path: "/shop/a.js", content: TEXT }, { path: "/shop/a.js", content: size }, { content: size }],
  [
    { type: "new_kind", shot: image(), systemPrompt: TEXT },
    { shot: { source: { data: size } } },
    { systemPrompt: size },
  ],
])("of %j only names and sizes are kept", (attachment, full, metadata) => {
  const line = attached(attachment, { rendered: [{ content: TEXT }, { content: "more" }] });
  expect(line.payload).toMatchObject({ attachment: full, rendered: { chars: 44 } });
  expect(JSON.stringify(line)).not.toContain("private");

  const bare = toMetadata(line);
  expect(bare.payload).toMatchObject({ attachment: { type: attachment.type, ...metadata }, rendered: { chars: 44 } });
  expect(JSON.stringify(bare)).not.toContain("/shop/");
  expect(toMetadata(bare)).toEqual(bare);
});

test("the metadata level keeps the length of each part of a message, however often it is applied", () => {
  const content = [
    { type: "text", text: TEXT },
    { type: "thinking", thinking: TEXT, signature: "x" },
    { type: "tool_use", id: "t", name: "Bash", input: { command: "ls" } },
    { type: "tool_result", tool_use_id: "t", content: [{ type: "text", text: "seen" }, image()] },
  ];
  const twice = (message) => toMetadata(toMetadata(select({ type: "user", uuid: "u", message }))).payload.message;
  expect(twice({ content }).content).toMatchObject([size, size, { chars: 16 }, { chars: 4, mediaChars: 40 }]);
  expect(twice({ content: TEXT })).toEqual({ content: "", ...size });
});

test("an unknown row is kept whole but for its bulk, and at the metadata level only its kind is", () => {
  const bulk = {
    log: "x".repeat(9000),
    samples: Array(20_000).fill(1),
    nested: { note: TEXT, blob: "y".repeat(9000) },
  };
  const line = select({ type: "new-kind", note: TEXT, count: 3, ...bulk });
  expect(line.payload).toEqual({
    ...{ sessionId: "s", type: "new-kind", note: TEXT, count: 3 },
    ...{ log: { chars: 9000 }, samples: { chars: 40_001 }, nested: { note: TEXT, blob: { chars: 9000 } } },
  });
  expect(toMetadata(line).payload).toEqual({ sessionId: "s", type: "new-kind" });
});

test("an unknown row never takes the id of the message that it is about", () => {
  expect(select({ type: "reaction", uuid: "u" }).id).not.toBe(select({ type: "user", uuid: "u" }).id);
});

test("the rows without an id have the ids that 0.2.0 gave them, so that another import repeats none", () => {
  const rows = [
    { type: "ai-title", aiTitle: "Shop" },
    { type: "queue-operation", operation: "enqueue", content: "Hi" },
    { type: "cost-state", totalCostUSD: 1 },
  ];
  expect(rows.map((row) => select(row).id)).toEqual([
    "ttbrcu7AFjzDx9M-WvMDVXNr0WNs",
    "tTWLdGvRylQYjuxFtqleeDypMYSQ",
    "tt07XCkCLL-Q7ojuM1fD8gcf0Q4A",
  ]);
});

test.each([{ type: "api-request-blob" }, { type: "progress" }, { at: AT, payload: {} }])("%j is left out", (row) => {
  expect(select(row)).toBeNull();
});
