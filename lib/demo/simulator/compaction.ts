import { HOOKS } from "../team/settings";
import { openContext } from "./context";
import { charge } from "./requests";
import type { Session } from "./session";
import { slashCommand } from "./turns";
import { runHook } from "./user-hooks";

export function compact(session: Session, trigger: "manual" | "auto", summary: string) {
  const { main } = session;
  const preTokens = main.answeredTokens;
  const postTokens = session.random.between(2400, 4200);
  if (trigger === "manual") slashCommand(session, "compact");
  session.hook("PreCompact", { trigger, custom_instructions: null });
  runHook(session, HOOKS.saveNotes, "success");
  charge(session, main.model, main.request(session.nowMs, postTokens), { query_source: "compact" });
  main.compact(postTokens);

  const agent = { agent_id: `a${session.random.hex(16)}`, agent_type: "" };
  session.threadHook(main, "SubagentStop", { ...agent, stop_hook_active: false, last_assistant_message: summary });
  session.hook("SessionStart", { source: "compact", model: main.model });
  session.systemRow("compact_boundary", {
    content: "Conversation compacted",
    compactMetadata: { trigger, preTokens, postTokens },
  });
  session.userRow(main, `This session is being continued from a previous conversation.\n\nSummary:\n${summary}`, {
    isVisibleInTranscriptOnly: true,
    isCompactSummary: true,
  });
  openContext(session);
  session.hook("PostCompact", { trigger, compact_summary: summary });
  session.log("compaction", {
    trigger,
    success: "true",
    pre_tokens: String(preTokens),
    post_tokens: String(postTokens),
  });
}

export function blockCompaction(session: Session, reason: string) {
  const message = `Compaction blocked by PreCompact hook: [${HOOKS.saveNotes.command}]: ${reason}`;
  slashCommand(session, "compact");
  session.hook("PreCompact", { trigger: "manual", custom_instructions: null });
  runHook(session, HOOKS.saveNotes, "blocking");
  session.log("compaction", { trigger: "manual", success: "false", error: `skipped: ${message}` });
  session.systemRow("local_command", {
    content: `<local-command-stderr>${message}</local-command-stderr>`,
    commandRun: { command: "compact", args: "" },
  });
  session.noteBlock("compaction", "hook");
}
