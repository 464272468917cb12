import { bash, commandHook, type Scenario, type ToolCall, turn, write } from "../scenario";

const oneTurn = (calls: ToolCall[], args?: string[]): Scenario["runs"] => [
  { mode: "sdk", model: "claude-sonnet-4-6", args, steps: [turn("Go ahead.", calls, "Done.")] },
];
const script = (name: string) => `sh "$CLAUDE_PROJECT_DIR"/.claude/hooks/${name}`;
const byHook = (reason: string) => ({ blocked: { by: "hook" as const, reason } });
const approved = { answer: "yes" as const };

/** A group whose hooks run only for `echo WORD`. */
const onEcho = (word: string, ...hooks: object[]) => ({
  matcher: "Bash",
  hooks: hooks.map((hook) => ({ type: "command", if: `Bash(echo ${word})`, ...hook })),
});

const DENY =
  '{"hookSpecificOutput":{"hookEventName":"PreToolUse","permissionDecision":"deny","permissionDecisionReason":"No"}}';
const LOGGER = { PreToolUse: [commandHook(script("audit-log.sh"), { matcher: "Bash" })] };

export const mod: Scenario = {
  about: "A plugin's mod denies three calls, each on another event. The logger always exits 0.",
  settings: { permissions: { allow: ["Bash(sh *)"] }, hooks: LOGGER },
  files: {
    ".claude/hooks/audit-log.sh": "cat >> audit.log\n",
    "mod/.claude-plugin/plugin.json": '{"name": "shop-guard", "version": "1.0.0"}',
    "mod/hooks/hooks.json": '{"modules": ["./register.js"]}',
    "mod/hooks/register.js": `export function register(on) {
      on('tool.call', { tool: 'Bash' }, async ($, e, next) => e.command.includes('deploy') ? { deny: 'No deploys' } : next(e))
      on('classic.PreToolUse', async ($, e, next) => JSON.stringify(e).includes('seed.sh') ? { deny: 'No seeds' } : next(e))
      on('tool.check', { tool: 'Bash' }, async ($, e, next) =>
        e.input.command.includes('migrate') ? { decision: 'deny', reason: 'No migrations' } : next(e))
    }`,
  },
  runs: oneTurn(
    [
      bash("sh deploy.sh", byHook("No deploys")),
      bash("sh migrate.sh", byHook("denied by plugins shop-guard")),
      bash("sh seed.sh", byHook("No seeds")),
    ],
    ["--plugin-dir", "$CWD/mod"],
  ),
};

export const hookOfAFlag: Scenario = {
  about: "A hook that comes from --settings denies by JSON, beside a logger in the project's settings.",
  settings: { hooks: LOGGER },
  files: {
    ".claude/hooks/audit-log.sh": "cat >> audit.log\n",
    ".claude/hooks/deny.sh": `echo '${DENY}'\n`,
    "more.json": JSON.stringify({ hooks: { PreToolUse: [commandHook(script("deny.sh"))] } }),
  },
  runs: oneTurn([bash("sh deploy.sh", byHook("No"))], ["--settings", "$CWD/more.json"]),
};

const GUARD = { PreToolUse: [commandHook(script("guard.sh"), { matcher: "Bash" })] };

export const rejectedSettings: Scenario = {
  about: "One value of the wrong type makes Claude Code drop the file, with its guard and its deny rule.",
  settings: { cleanupPeriodDays: "30", permissions: { deny: ["Bash(sh deploy.sh)"] }, hooks: GUARD },
  files: { ".claude/hooks/guard.sh": "echo 'No deploys' >&2; exit 2\n" },
  runs: oneTurn([bash("sh deploy.sh", approved)]),
};

export const settingsLeftOut: Scenario = {
  ...rejectedSettings,
  about: "The project's settings are sound, and the session is started without them.",
  settings: { hooks: GUARD },
  runs: oneTurn([bash("sh deploy.sh", approved)], ["--setting-sources", "user"]),
};

export const httpGuards = (failing: string, down: string): Scenario => ({
  about: "One HTTP guard answers 500 and nothing listens for the other. Both calls go through.",
  settings: {
    hooks: {
      PreToolUse: [
        { matcher: "Bash", hooks: [{ type: "http", url: failing }] },
        { matcher: "Write", hooks: [{ type: "http", url: down }] },
      ],
    },
  },
  runs: oneTurn([bash("sh check.sh", approved), write("NOTES.md", "text\n", approved)]),
});

export const onFailureBlock: Scenario = {
  about: "With onFailure, a guard that crashes and one that times out both block. Exit 2 stays a plain block.",
  settings: {
    hooks: {
      PreToolUse: [
        onEcho("a", { command: script("crash.sh"), onFailure: "block" }),
        onEcho("b", { command: script("slow.sh"), timeout: 1, onFailure: "block" }),
        onEcho("c", { command: script("refuse.sh"), onFailure: "block" }),
        onEcho("d", { command: `~/.hookscope/bin/hookscope wrap -- ${script("wrapped.sh")}`, onFailure: "block" }),
      ],
    },
  },
  files: {
    ".claude/hooks/crash.sh": "echo 'TypeError: rules is not iterable' >&2; exit 1\n",
    ".claude/hooks/slow.sh": "sleep 5\n",
    ".claude/hooks/refuse.sh": "echo 'Not today' >&2; exit 2\n",
    ".claude/hooks/wrapped.sh": "exit 3\n",
  },
  runs: oneTurn([
    bash("echo a", byHook("blocking because onFailure")),
    bash("echo b", byHook("timed out")),
    bash("echo c", byHook("Not today")),
    bash("echo d", byHook("blocking because onFailure")),
  ]),
};

export const BROKEN_DENIALS = {
  quotes: DENY.replace('"No"', '"Say "no""'),
  cut: DENY.slice(0, -20),
  banner: `Welcome\n${DENY}`,
  misplaced: '{"permissionDecision":"deny"}',
};

export const brokenAnswers: Scenario = {
  about: "Four guards mean to deny, and print something that Claude Code cannot use. Every call runs.",
  settings: {
    permissions: { allow: ["Bash(echo *)"] },
    hooks: { PreToolUse: Object.keys(BROKEN_DENIALS).map((name) => onEcho(name, { command: `cat ${name}.txt` })) },
  },
  files: Object.fromEntries(Object.entries(BROKEN_DENIALS).map(([name, text]) => [`${name}.txt`, text])),
  runs: oneTurn(Object.keys(BROKEN_DENIALS).map((name) => bash(`echo ${name}`))),
};

export const plain: Scenario = { about: "One prompt and its answer.", runs: oneTurn([]) };
