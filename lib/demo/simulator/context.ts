import type { JsonObject } from "@/lib/model/record";
import { HOOKS } from "../team/settings";
import type { Session } from "./session";

// The collector sends the sizes of these texts in place of the texts, so the demo needs none.

const sized = (tokens: number) => ({ chars: tokens * 4 });

const INSTRUCTION_TOKENS: Record<string, number> = { "billing-api": 11_800, storefront: 2100 };
const SKILL_TOKENS: Record<string, number> = { changelog: 5200 };
const TRACKER_DEFINITIONS_TOKENS = 2600;
const SKILL_LISTING_TOKENS = 1700;
const SYSTEM_PROMPT_TOKENS = 6800;
const BRIEFING = "Open incidents: none.\nThe release train leaves on Thursday at 14:00 UTC.\n".repeat(8);

/** A skill's body follows its call or command, in a row of its own. */
export function loadSkill(session: Session, name: string, fields: JsonObject) {
  const tokens = SKILL_TOKENS[name] ?? 1300;
  const text = `Base directory for this skill: ${session.cwd}/.claude/skills/${name}`;
  session.userRow(session.main, [{ type: "text", text, ...sized(tokens) }], { isMeta: true, ...fields });
  session.main.append(tokens);
}

/** The rows that say what a new or compacted context opens with. They make up the thread's system tokens. */
export function openContext(session: Session) {
  const { main, cwd, homeDir, project } = session;
  const attach = (attachment: JsonObject) => session.row(main, "attachment", { attachment });
  const files = [
    { path: `${homeDir}/.claude/CLAUDE.md`, type: "User", content: sized(400) },
    { path: `${cwd}/CLAUDE.md`, type: "Project", content: sized(INSTRUCTION_TOKENS[project.name] ?? 900) },
  ];
  const { event: hookEvent, command } = HOOKS.briefing;
  attach({
    type: "hook_success",
    hookEvent,
    hookName: hookEvent,
    command,
    content: BRIEFING,
    exitCode: 0,
    durationMs: 64,
  });
  attach({ type: "instructions", files });
  attach({ type: "skill_listing", content: sized(SKILL_LISTING_TOKENS) });
  const itemised = files.reduce((chars, file) => chars + file.content.chars, BRIEFING.length) / 4;
  const builtIn =
    main.systemTokens - itemised - SKILL_LISTING_TOKENS - SYSTEM_PROMPT_TOKENS - TRACKER_DEFINITIONS_TOKENS;
  const tools = [
    { name: "Bash", description: sized(Math.round(builtIn)) },
    { name: "mcp__tracker__get_issue", description: sized(TRACKER_DEFINITIONS_TOKENS) },
  ];
  const shape = { system: sized(SYSTEM_PROMPT_TOKENS), tools };
  const timestamp = new Date(session.nowMs + 1).toISOString();
  session.observe("transcript", { type: "api-request-shape", sessionId: session.id, timestamp, shape });
}
