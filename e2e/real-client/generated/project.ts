import { commandHook, type Scenario, WORK_RULE } from "../scenario";

/** What the project's hooks look for, and the reasons that they give. */
export const GUARDS = {
  exit: { word: "deploy.sh", reason: "No deploys on Friday" },
  json: { word: "package-lock", reason: "Lock files are generated" },
  prompt: { word: "the production password", reason: "Ask an administrator" },
  switch: { word: "claude-haiku-4-5", reason: "Not for this project" },
  stop: { word: "I skipped the checks", reason: "Run the checks first" },
};

/** A response of this size makes the client compact by itself. It is below every long-context price. */
export const WINDOW_TOKENS = 100_000;

export const SKILLS = ["ship", "tidy"];

const exitsOn = ({ word, reason }: typeof GUARDS.exit) => `if grep -q '${word}'; then echo '${reason}' >&2; exit 2; fi`;

const JSON_DENY = JSON.stringify({
  hookSpecificOutput: {
    hookEventName: "PreToolUse",
    permissionDecision: "deny",
    permissionDecisionReason: GUARDS.json.reason,
  },
});

/** An MCP server in the shell, which starts in a fraction of Node's time. `close_issue` always fails. */
const TRACKER = `
tool() { echo "{\\"name\\":\\"$1\\",\\"description\\":\\"$1\\",\\"inputSchema\\":{\\"type\\":\\"object\\"}}"; }
while read -r line; do
  [[ $line =~ \\"id\\":([0-9]+) ]] || continue
  case $line in
    *'"initialize"'*) result='{"protocolVersion":"2024-11-05","capabilities":{"tools":{}},"serverInfo":{"name":"tracker","version":"1"}}' ;;
    *'"tools/list"'*) result="{\\"tools\\":[$(tool get_issue),$(tool close_issue)]}" ;;
    *close_issue*) result='{"content":[{"type":"text","text":"The issue is locked"}],"isError":true}' ;;
    *get_issue*) result='{"content":[{"type":"text","text":"VAT is rounded wrongly"}]}' ;;
    *) result='{}' ;;
  esac
  echo "{\\"jsonrpc\\":\\"2.0\\",\\"id\\":\${BASH_REMATCH[1]},\\"result\\":$result}"
done
`;

/** The project in which every generated scenario plays. */
export const PROJECT: Pick<Scenario, "settings" | "files"> = {
  settings: {
    // The spinner would cost more time on the processor than the work does.
    prefersReducedMotion: true,
    env: { CLAUDE_CODE_AUTO_COMPACT_WINDOW: String(WINDOW_TOKENS) },
    enableAllProjectMcpServers: true,
    permissions: {
      allow: [WORK_RULE, "Bash(echo:*)", "Bash(cd:*)", "Edit", "Write", "Skill", "mcp__tracker"],
      deny: ["Bash(rm:*)", "Read(/config/**)"],
    },
    hooks: {
      PreToolUse: [
        commandHook(exitsOn(GUARDS.exit), { matcher: "Bash" }),
        commandHook(`if grep -q '${GUARDS.json.word}'; then echo '${JSON_DENY}'; fi`, { matcher: "Write" }),
      ],
      UserPromptSubmit: [commandHook(exitsOn(GUARDS.prompt))],
      PreModelSwitch: [commandHook(exitsOn(GUARDS.switch))],
      Stop: [commandHook(exitsOn(GUARDS.stop))],
    },
  },
  files: {
    ".mcp.json": JSON.stringify({
      mcpServers: { tracker: { command: "bash", args: ["$CWD/tracker.sh"], alwaysLoad: true } },
    }),
    "tracker.sh": TRACKER,
    ...Object.fromEntries(
      SKILLS.map((name) => [
        `.claude/skills/${name}/SKILL.md`,
        `---\nname: ${name}\ndescription: How to ${name} the shop\n---\nRun the checks first.\n`,
      ]),
    ),
  },
};
