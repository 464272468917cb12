/** The views that docs/sql.md promises. People build on them, so a column is never removed and never changes its type. */

import { NO_VALUE } from "@/lib/model/facet";
import { sql } from "@/lib/server/db";
import { columnOf } from "@/lib/server/db/schema";
import { billingOf } from "@/lib/server/reads/billing";
import { IS_REPLACED } from "@/lib/server/reads/changes/git-operations";
import { pullRequestJoins, pullRequestOf } from "@/lib/server/reads/cost/pull-requests";
import { SUBSETS } from "@/lib/server/reads/cost/switch-subsets";
import { CONDITIONS } from "@/lib/server/reads/hooks/count-runs";
import { whereSessions } from "@/lib/server/reads/sessions/where-sessions";
import { teamOf } from "@/lib/server/reads/teams";
import { callStatusAt } from "@/lib/server/reads/timeline/timed-out";

export interface View {
  /** The expression of each column. */
  columns: Record<string, string>;
  from: string;
  where: string;
}

const plain = (alias: string, names: string) =>
  Object.fromEntries(names.split(/\s+/).map((name) => [name, `${alias}.${name}`]));

const usd = (nanos: string) => `${nanos} * 0.000000001`;

/** Rows of `table`, each with its session and person. A join that a query takes no column from costs nothing. */
function ofSessions(table: string, alias: string, where: string, columns: View["columns"]): View {
  return {
    columns: {
      session_id: `${alias}.session_id`,
      person: "p.email",
      person_name: "p.name",
      ...plain(alias, "project branch"),
      ...columns,
      team: teamOf(sql.raw(`${alias}.session_id`), sql.raw(`${alias}.${table === "sessions" ? "started_at" : "at"}`))
        .text,
    },
    from: `${table} ${alias} LEFT JOIN people p ON p.id = ${alias}.person_id`,
    where,
  };
}

/** Derived rows lose expired content only when they are next derived, so the view hides it meanwhile. */
function withContent({ columns, from, where }: View, at: string, content: View["columns"]): View {
  const isKept = `o.content_expired_through IS NULL OR o.content_expired_through < ${at}`;
  const unexpired = Object.entries(content).map(([name, value]) => [name, `CASE WHEN ${isKept} THEN ${value} END`]);
  return {
    columns: { ...columns, ...Object.fromEntries(unexpired) },
    from: `${from} LEFT JOIN session_owners o ON o.session_id = ${columns.session_id}`,
    where,
  };
}

const usage = (alias: string) => ({
  input_tokens: `${alias}.input`,
  output_tokens: `${alias}.output`,
  cache_read_tokens: `${alias}.cache_read`,
  cache_write_tokens: `${alias}.cache_write_5m + ${alias}.cache_write_1h`,
  cache_write_1h_tokens: `${alias}.cache_write_1h`,
  cost_usd: usd(`${alias}.cost_nanos`),
});

const sessions = ofSessions("sessions", "s", whereSessions({}).text, {
  ...plain(
    "s",
    `started_at last_at active_ms machine client_version models sources is_fork parent_id
    prompts tool_calls failed_tool_calls subagents blocks switches resumes compactions`,
  ),
  ...usage("s"),
  unpriced_tokens: "s.unpriced_tokens",
  billing: billingOf("s").text,
});

const requests = ofSessions("requests", "r", "true", {
  ...plain("r", "at span_id model thread agent_type fast cause caveat rewritten_tokens"),
  ...usage("r"),
  cache_write_usd: usd("r.cache_write_nanos"),
  avoidable_usd: usd("r.avoidable_nanos"),
  billing: billingOf("r").text,
});

/** A row without a tool is a skill that was typed as a slash command. */
const toolCalls = ofSessions("tool_calls", "t", "t.tool IS NOT NULL", {
  ...plain("t", "at span_id"),
  tool_use_id: String.raw`regexp_replace(t.span_id, '~\d{1,9}$', '')`,
  ...plain("t", "tool mcp_server"),
  skill: `nullif(t.skill, '${NO_VALUE}')`,
  agent_type: `nullif(t.agent_type, '${NO_VALUE}')`,
  status: callStatusAt(sql`now()`).text,
  duration_ms: "t.run_ms",
  ...plain("t", "upper_bound background blocked_by"),
});

const edits = ofSessions("tool_calls", "t", "t.edit IS NOT NULL", {
  ...plain("t", "at span_id tool"),
  created: "t.edit = 'create'",
  ...plain("t", "lines_added lines_removed"),
});

const commits = ofSessions("git_operations", "g", "g.kind = 'commit'", {
  ...plain("g", "at span_id sha action head_branch"),
  replaced: IS_REPLACED,
});

const pullRequests = ofSessions(
  "git_operations",
  "g",
  "g.kind = 'pull_request'",
  plain("g", "at span_id number url action head_branch"),
);

/** Apart from `requests`, because a query pays for these joins whether or not it uses them. */
const pullRequestCosts: View = {
  ...ofSessions("requests", "r", "true", { ...plain("r", "at span_id model"), url: pullRequestOf("r"), ...usage("r") }),
  from: `${requests.from} ${pullRequestJoins("r")}`,
};

const blocks = ofSessions("blocks", "b", "true", {
  ...plain("b", "at span_id tool_use_id kind event tool"),
  blocked_by: "b.by",
  ...plain("b", "inferred outage layer permission_mode model aftermath"),
});

/** Several switches and resumes can precede one cache write. Only one of them has its tokens and money. */
const ifCounted = (value: string) => `CASE WHEN s.counted THEN ${value} END`;

const ofKind = (kind: "switch" | "resume", columns: View["columns"]) =>
  ofSessions("switches", "s", `s.kind = '${kind}' AND (${SUBSETS.applied.text} OR s.counted)`, {
    at: "s.at",
    span_id: "s.id",
    ...columns,
    ...plain("s", "source warm context_tokens"),
    written_tokens: ifCounted("s.written_tokens"),
    estimated_usd: ifCounted(usd("s.estimated_nanos")),
    actual_usd: ifCounted(usd("s.actual_nanos")),
    extra_usd: ifCounted(usd("s.extra_nanos")),
  });

const runCounts = Object.entries(CONDITIONS).map(([name, condition]) => [
  columnOf(name),
  `CASE WHEN ${condition} THEN h.runs ELSE 0 END`,
]);

/** A batch is telemetry's count of all the hooks of an event, which the other rows count again. */
const hookRuns = ofSessions("hook_runs", "h", "h.outcome <> 'batch'", {
  ...plain("h", "at span_id tool_use_id event tool exit_code"),
  ...Object.fromEntries(runCounts),
  total_ms: "h.total_ms",
});

const contextParts: View = {
  ...ofSessions("context_buckets", "c", "true", {
    ...plain("c", "at model"),
    ...plain("part", "kind name"),
    mcp_server: "CASE WHEN part.kind <> 'skill' THEN substring(part.name FROM '^mcp__(.+?)(?:__|$)') END",
    ...plain("part", "items tokens"),
    cost_usd: usd("part.nanos"),
    billing: billingOf("c").text,
  }),
  from: `context_buckets c LEFT JOIN people p ON p.id = c.person_id CROSS JOIN
    unnest(c.kinds, c.names, c.labels, c.items, c.tokens, c.nanos) AS part(kind, name, label, items, tokens, nanos)`,
};

const events: View = {
  columns: {
    ...plain("r", "session_id id at source name tool"),
    // A subquery runs only for the rows that pass a query's filters, and only if the payload is asked for.
    payload: `(SELECT convert_from(substr(g.lines, r.line_start, r.line_bytes), 'UTF8')::jsonb -> 'payload'
      FROM payload_groups g WHERE g.session_id = r.session_id AND g.id = r.group_id)`,
  },
  from: "records r",
  where: `r.group_id IS NOT NULL AND NOT EXISTS (
    SELECT FROM sessions s WHERE s.session_id = r.session_id AND r.source = 'transcript' AND s.copied_through >= r.at)`,
};

const pending: View = {
  columns: { ...plain("q", "session_id queued_at"), is_rebuild: "q.first_at IS NULL" },
  from: "pending q",
  where: "true",
};

export const VIEWS: Record<string, View> = {
  "figures.sessions": sessions,
  "figures.requests": requests,
  "figures.tool_calls": toolCalls,
  "figures.edits": edits,
  "figures.commits": commits,
  "figures.pull_requests": pullRequests,
  "figures.pull_request_costs": pullRequestCosts,
  "figures.blocks": blocks,
  "figures.switches": ofKind("switch", {
    from_model: "s.from_name",
    to_model: "s.to_name",
    round_trip: "s.round_trip",
  }),
  "figures.resumes": ofKind("resume", { model: "s.to_name", idle_seconds: "s.idle_seconds" }),
  "figures.hook_runs": hookRuns,
  "figures.context": contextParts,
  "figures.pending": pending,
  "content.events": events,
  "content.sessions": withContent(sessions, "s.started_at", plain("s", "title cwd")),
  "content.tool_calls": withContent(toolCalls, "t.at", {
    ...plain("t", "summary cwd"),
    reason: "t.message",
    rule: "(SELECT min(b.rule) FROM blocks b WHERE t.status = 'blocked' AND b.session_id = t.session_id AND b.span_id = t.span_id)",
  }),
  "content.edits": withContent(edits, "t.at", { path: "t.target ->> 'path'" }),
  "content.commits": withContent(commits, "g.at", plain("g", "subject")),
  "content.blocks": withContent(blocks, "b.at", plain("b", "summary reason rule hook")),
  "content.context": withContent(contextParts, "c.at", plain("part", "label")),
  "content.hook_runs": withContent(hookRuns, "h.at", plain("h", "command summary message")),
};
