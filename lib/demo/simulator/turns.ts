import { noTokens } from "@/lib/model/usage";
import { HAIKU } from "../team/people";
import { HOOKS } from "../team/settings";
import { queue } from "./background";
import type { PlannedCall } from "./call";
import { loadSkill } from "./context";
import { charge, say, tokensOf } from "./requests";
import type { Session } from "./session";
import { runHook } from "./user-hooks";

function submit(session: Session, prompt: string) {
  session.promptId = session.random.uuid();
  session.truth.prompts++;
  session.hook("UserPromptSubmit", { permission_mode: session.permissionMode, prompt });
  session.log("user_prompt", { prompt_length: String(prompt.length), prompt: "<REDACTED>" });
}

export function ask(session: Session, prompt: string) {
  submit(session, prompt);
  session.userRow(session.main, prompt, { permissionMode: session.permissionMode });
  session.main.append(tokensOf(prompt));
}

/** The person types a message as the call starts, and the same turn answers it. */
export const typedDuring = (session: Session, call: PlannedCall, prompt: string): PlannedCall => ({
  ...call,
  before() {
    session.truth.prompts++;
    queue(session, prompt, "prompt");
  },
});

export function blockPrompt(session: Session, prompt: string, reason: string) {
  submit(session, prompt);
  runHook(session, HOOKS.noCustomerData, "blocking");
  session.noteBlock("prompt", "hook");
  session.systemRow("informational", {
    content: `UserPromptSubmit operation blocked by hook:\n[${HOOKS.noCustomerData.command}]: ${reason}\n\n\nOriginal prompt: ${prompt}`,
    level: "warning",
    preventContinuation: true,
    promptSubmitEnding: { ending: { kind: "blocked_by_hook", reason }, promptKept: false },
  });
}

/** The terminal asks a small model for a title. */
export function nameSession(session: Session, aiTitle: string) {
  const tokens = { ...noTokens(), input: session.random.between(880, 980), output: tokensOf(aiTitle) };
  charge(session, HAIKU, tokens, { query_source: "generate_session_title" });
  session.observe("transcript", { type: "ai-title", aiTitle, sessionId: session.id });
}

interface Ending {
  /** The Stop hook sends the model back to work with this. */
  objection?: string;
  afterObjection?: boolean;
}

export function answer(session: Session, text: string, { objection, afterObjection = false }: Ending = {}) {
  const { main } = session;
  const { command } = HOOKS.requireTests;
  say(session, main, text);
  session.threadHook(main, "Stop", { stop_hook_active: afterObjection, last_assistant_message: text });
  const durationMs = runHook(session, HOOKS.requireTests, objection ? "blocking" : "success");
  const hookErrors = objection ? [`[${command}]: ${objection}`] : [];
  if (objection) {
    session.noteBlock("stop", "hook");
    session.userRow(main, `Stop hook feedback:\n${hookErrors[0]}`, { isMeta: true, rowSource: "hook" });
  }
  session.systemRow("stop_hook_summary", {
    hookCount: 1,
    hookInfos: [{ command, durationMs }],
    hookErrors,
    failedHookErrorIndexes: [],
    preventedContinuation: false,
  });
}

/** A slash command has a prompt id of its own, but is no prompt. */
export function slashCommand(session: Session, name: string, args = "") {
  session.promptId = session.random.uuid();
  const tags = `<command-name>/${name}</command-name>\n<command-message>${name}</command-message>\n<command-args>${args}</command-args>`;
  session.userRow(session.main, tags);
}

/** A skill that the person types is used without a Skill call. */
export function typeSkill(session: Session, name: string) {
  const fields = { permission_mode: session.permissionMode, prompt: `/${name}` };
  session.promptId = session.random.uuid();
  session.userRow(session.main, `<command-message>${name}</command-message>\n<command-name>/${name}</command-name>`, {
    origin: { kind: "human" },
  });
  loadSkill(session, name, { turnCompanion: true });
  const command = { command_name: name, command_args: "", command_source: "projectSettings" };
  session.hook("UserPromptExpansion", { ...fields, expansion_type: "slash_command", ...command });
  session.hook("UserPromptSubmit", fields);
}
