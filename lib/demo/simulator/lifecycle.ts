import { sumOf } from "@/lib/common/lists";
import { DAY_MS, SECOND_MS } from "@/lib/common/time";
import { toUsd, writtenTokens } from "@/lib/model/usage";
import { HERON } from "../team/people";
import { settingsOf } from "../team/settings";
import { openContext } from "./context";
import { estimateUsd } from "./requests";
import { Session } from "./session";

/** Telemetry's account of a start at which the person's own MCP server fails. */
function failToConnect(session: Session) {
  session.log("managed_settings_resolved", { "managed_settings.trigger": "startup" });
  for (const hook_source of ["userSettings", "projectSettings"]) session.log("hook_registered", { hook_source });
  session.log("plugin_loaded", { "plugin.name": "third-party" });
  session.log("mcp_server_connection", { status: "failed", server_scope: "user" });
}

export function start(session: Session, source: "startup" | "resume" | "fork" = "startup") {
  const { main, nowMs, person, project, homeDir, cwd } = session;
  const resumed = {
    seconds_since_last_response: Math.round((nowMs - main.lastResponseMs) / SECOND_MS),
    context_tokens: main.answeredTokens,
    prompt_cache_likely_expired: !main.isWarm(nowMs),
    estimated_cache_write_usd: estimateUsd(session, main.model),
  };
  session.promptId = undefined;
  session.hook("SessionStart", { source, ...(source === "startup" ? { model: main.model } : resumed) });
  const daysAgo = ((session.setting.todayMs ?? nowMs) - nowMs) / DAY_MS;
  const snapshot = settingsOf({ person, project, homeDir, cwd, daysAgo });
  session.collect({ type: "settings", snapshot });
  if (person === HERON && daysAgo < 3) failToConnect(session);
  const route = { provider: "firstParty", credential: session.person.credential };
  session.observe("transcript", { type: "api-request-route", ...route, sessionId: session.id });
  session.hook("InstructionsLoaded", {
    file_path: `${cwd}/CLAUDE.md`,
    memory_type: "Project",
    load_reason: "session_start",
  });
  if (source === "startup") openContext(session);
}

/** On its way out, the client writes its running totals to the transcript. */
export function end(session: Session) {
  const spend = [...session.spend];
  const modelUsage = spend.map(([model, { tokens, nanos }]) => [
    model,
    {
      inputTokens: tokens.input,
      outputTokens: tokens.output,
      cacheReadInputTokens: tokens.cacheRead,
      cacheCreationInputTokens: writtenTokens(tokens),
      cacheCreationEphemeral5mInputTokens: tokens.cacheWrite5m,
      cacheCreationEphemeral1hInputTokens: tokens.cacheWrite1h,
      webSearchRequests: 0,
      costUSD: toUsd(nanos),
    },
  ]);
  session.observe("transcript", {
    type: "cost-state",
    sessionId: session.id,
    totalCostUSD: toUsd(sumOf(spend, ([, { nanos }]) => nanos)),
    modelUsage: Object.fromEntries(modelUsage),
    hasUnknownModelCost: false,
  });
  session.hook("SessionEnd", { reason: session.person.headless ? "other" : "prompt_input_exit" });
  session.unsettled = undefined;
}

export function resumeAfter(session: Session, pauseMs: number) {
  end(session);
  session.nowMs += pauseMs;
  start(session, "resume");
}

/** The fork's transcript opens with its parent's rows, and only those of responses say whose they were. */
export function fork(parent: Session): Session {
  const child = new Session({ ...parent.setting, startMs: parent.nowMs + 20 * SECOND_MS });
  const promptId = child.random.uuid();
  child.main = parent.main.copy();
  child.spend = new Map(parent.spend);
  for (const { atMs, source, payload } of parent.observations) {
    if (source !== "transcript" || payload.isSidechain !== false) continue;
    const marks = payload.type === "assistant" ? { requestSessionId: parent.id } : { promptId };
    child.observations.push({ atMs, source, payload: { ...payload, ...marks, sessionId: child.id } });
  }
  parent.forks.push(child);
  start(child, "fork");
  return child;
}
