import { bash, commandHook, read, type Scenario, turn } from "../scenario";

const lines = (count: number, line: (index: number) => string): string =>
  Array.from({ length: count }, (_, index) => line(index)).join("\n");

/** What is planted, by the name of its item. */
export const PLANTED = {
  issue: lines(600, (n) => `comment ${n}: VAT is rounded wrongly in the basket of order ${n * 37}`),
  instructions: lines(400, (n) => `- Rule ${n}: keep prices in cents, and round only once, at the very end.`),
  skill: lines(120, (n) => `${n}. Run the checks, commit, and open a pull request.`),
  hook: lines(100, (n) => `Ticket ${n} of the sprint is still open.`),
  file: lines(200, (n) => `export const RATE_${n} = 0.19; // for the orders of region ${n}`),
};

const TRACKER = `import { readFileSync } from "node:fs";
import { createInterface } from "node:readline";
const results = {
  initialize: { protocolVersion: "2024-11-05", capabilities: { tools: {} }, serverInfo: { name: "tracker", version: "1" }, instructions: "Issues have keys like SHOP-1." },
  "tools/list": { tools: [{ name: "get_issue", description: "Get an issue", inputSchema: { type: "object" } }] },
  "tools/call": { content: [{ type: "text", text: readFileSync("issue.txt", "utf8") }] },
};
for await (const line of createInterface(process.stdin)) {
  const { id, method } = JSON.parse(line);
  if (id !== undefined) console.log(JSON.stringify({ jsonrpc: "2.0", id, result: results[method] ?? {} }));
}`;

const ISSUE = { name: "mcp__tracker__get_issue", input: {} };

export const fullContext: Scenario = {
  about: "large things are planted in the context, which is then switched, forked and compacted",
  settings: {
    enableAllProjectMcpServers: true,
    permissions: { allow: ["Skill", "mcp__tracker", "Bash(seq *)"] },
    hooks: {
      UserPromptSubmit: [commandHook("true")],
      PostToolUse: [commandHook("cat sprint.json", { matcher: "Skill" })],
    },
  },
  files: {
    ".mcp.json": JSON.stringify({ mcpServers: { tracker: { command: "node", args: ["tracker.mjs"] } } }),
    "tracker.mjs": TRACKER,
    "issue.txt": PLANTED.issue,
    "CLAUDE.md": PLANTED.instructions,
    ".claude/skills/ship/SKILL.md": `---\nname: ship\ndescription: Open a pull request\n---\n${PLANTED.skill}`,
    "sprint.json": JSON.stringify({
      hookSpecificOutput: { hookEventName: "PostToolUse", additionalContext: PLANTED.hook },
    }),
    "src/rates.js": PLANTED.file,
  },
  runs: [
    {
      mode: "sdk",
      model: "claude-sonnet-4-6",
      steps: [
        {
          prompt: "Fix the rounding.",
          replies: [{ tools: [ISSUE, read("src/rates.js"), bash("seq 1 7000")] }, { text: "Found it." }],
        },
        turn("Ship it.", [{ name: "Skill", input: { skill: "ship" } }], "Shipped."),
        { model: "claude-opus-5" },
        turn("Check it.", [bash("seq 1 3")], "Checked."),
      ],
    },
    {
      mode: "sdk",
      model: "claude-opus-5",
      session: "fork",
      forkOf: "main",
      steps: [turn("Go on.", [], "Going on."), { compact: true }, turn("What next?", [], "The invoices.")],
    },
  ],
};
