import { bash, commandHook, type Scenario, type Step, type ToolCall } from "../scenario";

const prints = (answer: object) => `echo '${JSON.stringify(answer)}'`;
const specific = (permissionDecision: string, fields?: object) => ({
  hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision, ...fields },
});
const [ALLOW, ASK, DENY] = ["allow", "ask", "deny"].map((decision) => prints(specific(decision)));

/** Shell lines, by the name of the file whose `touch` they answer. */
const CALLS = {
  silent: "exit 0",
  text: "echo fine",
  exit1: "echo broken >&2; exit 1",
  exit2: "echo no >&2; exit 2",
  killed: "kill -KILL $$",
  terminated: "kill -TERM $$",
  notFound: "exec ./missing.sh",
  notExecutable: "exec ./check.sh",
  denyThenHangs: `${DENY}; sleep 60`,
  exit2LeavesChild: "sleep 3 & exit 2",
  allow: ALLOW,
  ask: ASK,
  deny: DENY,
  rewrite: prints(specific("allow", { updatedInput: { command: "touch rewrite" } })),
  allowExit2: `${ALLOW}; exit 2`,
  askExit2: `${ASK}; exit 2`,
  askExit1: `${ASK}; exit 1`,
  denyExit1: `${DENY}; exit 1`,
  denyThenKilled: `${DENY}; kill -KILL $$`,
  denyThenTerminated: `${DENY}; kill -TERM $$`,
  denyOnStderr: `${DENY} >&2`,
  denyAfterBom: `printf '\\357\\273\\277'; ${DENY}`,
  denyAfterText: `echo hello; ${DENY}`,
  denyBeforeText: `${DENY}; echo bye`,
  denyTwice: `${DENY}; ${DENY}`,
  denyLong: `printf '{"decision":"block","reason":"%0300000d"}' 0`,
  legacyBlock: prints({ decision: "block", reason: "No" }),
  legacyApprove: prints({ decision: "approve" }),
  legacyWrong: prints({ decision: "deny" }),
  legacyBlockAndAllow: prints({ decision: "block", ...specific("allow") }),
  legacyBlockAndAsk: prints({ decision: "block", ...specific("ask") }),
  legacyApproveAndDeny: prints({ decision: "approve", ...specific("deny") }),
  cutJson: `echo '{"decision":"block"'`,
  badJson: `echo "{'decision':'block'}"`,
  badJsonExit2: `echo "{'decision':'block'}"; exit 2`,
  topLevelDeny: prints({ permissionDecision: "deny" }),
  noEventName: prints(specific("deny", { hookEventName: undefined })),
  wrongEventName: prints(specific("deny", { hookEventName: "Stop" })),
  nullReason: prints(specific("deny", { permissionDecisionReason: null })),
  numberReason: prints({ decision: "block", reason: 5 }),
  nullDecision: prints({ decision: null, ...specific("deny") }),
  nullSpecific: prints({ decision: "block", hookSpecificOutput: null }),
  textContinue: prints({ continue: "yes", ...specific("deny") }),
  textInput: prints(specific("deny", { updatedInput: "x" })),
  askTextInput: prints(specific("ask", { updatedInput: "x" })),
  askNullReason: prints(specific("ask", { permissionDecisionReason: null })),
  unknownField: prints({ mine: 1, ...specific("deny") }),
  behaviorDeny: prints({ hookSpecificOutput: { hookEventName: "PreToolUse", decision: { behavior: "deny" } } }),
  actionDecline: prints({ hookSpecificOutput: { hookEventName: "PreToolUse", action: "decline" } }),
  asyncDeny: prints({ async: true, ...specific("deny") }),
  stop: prints({ continue: false, stopReason: "Enough" }),
  stopAndDeny: prints({ continue: false, ...specific("deny") }),
  stopAndAllow: prints({ continue: false, ...specific("allow") }),
  stopAndAsk: prints({ continue: false, ...specific("ask") }),
  defer: prints(specific("defer")),
};

/** These come after the call has run. */
const RESULTS = {
  afterExit1: "echo broken >&2; exit 1",
  afterExit2: "echo untidy >&2; exit 2",
  afterBlock: prints({ decision: "block", reason: "Untidy" }),
  afterMisplacedDeny: prints(specific("deny", { hookEventName: "PostToolUse" })),
  afterContext: prints({ hookSpecificOutput: { hookEventName: "PostToolUse", additionalContext: "Tidy" } }),
};

const decides = (behavior: string) =>
  prints({ hookSpecificOutput: { hookEventName: "PermissionRequest", decision: { behavior } } });

/** An ask rule covers these, so each comes to the PermissionRequest hook. */
const REQUESTS = {
  requestSilent: "exit 0",
  requestExit2: "exit 2",
  requestLegacyBlock: prints({ decision: "block" }),
  requestAllow: decides("allow"),
  requestAllowExit2: `${decides("allow")}; exit 2`,
  requestDeny: decides("deny"),
};

/** The client asks its host and the hook at once, and takes the first answer. */
const HOOK_DECIDES = /^request(Allow|Deny)/;

const PROMPTS = {
  promptExit1: "exit 1",
  promptMisplacedDeny: prints(specific("deny", { hookEventName: "UserPromptSubmit" })),
  promptExit2: "exit 2",
  promptBlock: prints({ decision: "block", reason: "No" }),
  promptStop: prints({ continue: false }),
};
/** The run fails if the client does otherwise. */
export const BLOCKED_PROMPTS = ["promptExit2", "promptBlock", "promptStop"];

export const TIMEOUT_SECONDS = 4;
export const ANSWERS = {
  PreToolUse: CALLS,
  PermissionRequest: REQUESTS,
  UserPromptSubmit: PROMPTS,
  PostToolUse: RESULTS,
};

/** It notes what it was given, and answers by the name in its input. */
const script = (event: string, answers: object) => `input=$(cat; echo .)
mkdir -p given\${HOOKSCOPE_REPLAY}/${event}
printf %s "$CLAUDE_PROJECT_DIR $CLAUDE_CODE_SESSION_ID $CLAUDE_EFFORT $CLAUDECODE $input" > given\${HOOKSCOPE_REPLAY}/${event}/$$
case $input in
${Object.entries(answers)
  .map(([name, lines]) => `*'"touch ${name}"'*) ${lines};;`)
  .join("\n")}
esac
`;

const touch = (name: string, rest?: Partial<ToolCall>) =>
  bash(`touch ${name}`, { anyOutcome: true, answer: "yes", ...rest });
const endsTurn = (name: string) => name.startsWith("stop");

const calls = [
  ...Object.keys({ ...CALLS, ...REQUESTS, ...RESULTS })
    .filter((name) => !endsTurn(name) && name !== "defer")
    .map((name) => touch(name, { answer: HOOK_DECIDES.test(name) ? "wait" : "yes" })),
  touch("deniedByRule"),
  touch("requestRefused", { answer: "no" }),
];

const steps: Step[] = [
  { prompt: "Go.", replies: [{ tools: calls }, { text: "Done?", stopBlocked: { by: "hook" } }, { text: "Done." }] },
  ...Object.keys(CALLS)
    .filter(endsTurn)
    .map((name) => ({ prompt: `Go on to ${name}.`, replies: [{ tools: [touch(name, { endsTurn: true })] }] })),
  ...Object.keys(PROMPTS).map((name) => ({
    prompt: `touch ${name}`,
    ...(BLOCKED_PROMPTS.includes(name) ? { blocked: { by: "hook" as const } } : { replies: [{ text: "Fine." }] }),
  })),
  // Last, since a deferred call is left to whoever resumes the session.
  { prompt: "Go on later.", replies: [{ tools: [touch("defer", { endsTurn: true })] }] },
];

export const EVENTS = [...Object.keys(ANSWERS), "Stop"];

export const hookAnswers: Scenario = {
  about: "Hooks give every kind of answer, good and bad.",
  settings: {
    permissions: { allow: ["Bash"], ask: ["Bash(touch request*)"], deny: ["Bash(touch deniedByRule)"] },
    hooks: Object.fromEntries(
      EVENTS.map((event) => [event, [commandHook(`exec sh ${event}.sh`, { timeout: TIMEOUT_SECONDS })]]),
    ),
  },
  files: {
    ...Object.fromEntries(Object.entries(ANSWERS).map(([event, answers]) => [`${event}.sh`, script(event, answers)])),
    "Stop.sh": "! grep -qF 'Done?' || exit 2\n",
  },
  runs: [{ mode: "sdk", model: "claude-sonnet-4-6", steps }],
};
