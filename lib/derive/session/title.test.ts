import { describe, expect, test } from "vitest";
import { sessionRecords } from "@/lib/server/projection/testing/builders";
import { deriveRecords } from "../testing/derive-records";

const s = sessionRecords("titles");
const submitted = (seconds, prompt) => s.hook(seconds, "UserPromptSubmit", { prompt, prompt_id: `p${seconds}` });
const generated = (seconds, aiTitle) => s.row(seconds, { type: "ai-title", aiTitle });
const chosen = (seconds, customTitle) => s.row(seconds, { type: "custom-title", customTitle });

test.each([
  ["nothing without a prompt", [s.hook(1, "SessionStart")], undefined],
  ["the first prompt", [s.prompt(1, "One"), s.prompt(2, "Two")], "One"],
  ["Claude Code's latest title", [s.prompt(1, "One"), generated(2, "First"), generated(3, "Second")], "Second"],
  ["the person's own, before a later one", [s.prompt(1, "One"), chosen(2, "Mine"), generated(3, "Second")], "Mine"],
])("the title is %s", (_name, records, title) => {
  expect(deriveRecords(records).session.title).toBe(title);
});

describe("the title of a session of slash commands", () => {
  const tags = (name, args = "") => `<command-name>/${name}</command-name>\n<command-args>${args}</command-args>`;
  const command = (seconds, name, args) => s.prompt(seconds, tags(name, args));
  const reply = (seconds) => s.answer(seconds, `m${seconds}`, { output_tokens: 1 });

  test.each([
    ["/model opus", [command(1, "clear"), command(2, "model", "opus"), command(3, "exit")]],
    ["/cost", [s.row(1, { type: "system", subtype: "local_command", content: tags("cost") })]],
    ["/clear", [command(1, "clear")]],
    ["/review 12", [command(1, "model"), command(2, "review", "12"), reply(3), s.prompt(4, "yes"), reply(5)]],
    ["/ship", [submitted(1, "/ship"), s.hook(2, "Stop"), submitted(3, "yes")]],
    ["Fix it", [command(1, "model"), s.prompt(2, "Fix it"), reply(3), command(4, "review"), reply(5)]],
  ])("is %s", (title, records) => {
    expect(deriveRecords(records).session.title).toBe(title);
  });
});
