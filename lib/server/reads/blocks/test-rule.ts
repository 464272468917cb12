import { z } from "zod";
import { firstOf } from "@/lib/common/lists";
import { filterValueSchema } from "@/lib/model/api/filters";
import type { RuleMatch, RuleTest, RuleTestQuery } from "@/lib/model/api/permissions";
import type { Behavior } from "@/lib/model/behavior";
import { appliesToTool, canTest, effectOf } from "@/lib/rules/effect";
import { analyse } from "@/lib/rules/match";
import { ruleMistake } from "@/lib/rules/mistakes";
import { foldersOf } from "@/lib/rules/paths";
import { parseRule, type Rule, splitRules } from "@/lib/rules/rule";
import { columns, computed, empty, orNull, type Queryable, type RowOf, sql } from "@/lib/server/db";
import { badRequest, decodeCursor, toPage } from "@/lib/server/http";
import { mayRead, type Viewer } from "@/lib/server/team";
import { whereFilters } from "../filters";
import { readFolders, type SessionFolders } from "../sessions/read-folders";
import { whereSessions } from "../sessions/where-sessions";

/** Keeps one answer quick however long the history is. */
const CALLS_PER_PAGE = 2000;
const EXAMPLES_PER_EFFECT = 50;
const cursorSchema = z.tuple([z.iso.datetime().pipe(z.coerce.date()), filterValueSchema, z.int32(), z.int32()]);

const PAST_CALL = sql`${columns("tool_calls t", "at", "sessionId", "segment", "position", "spanId", "status", "blockedBy")},
  ${columns("tool_calls t", "summary", "target", "cwd")}, ${orNull(columns("approvals a", "askedBy"))},
  ${computed<{ tool: string; wasAsked: boolean }>({
    tool: sql`t.tool`,
    wasAsked: sql`a.span_id IS NOT NULL OR t.blocked_by IS NOT DISTINCT FROM 'mode'`,
  })}`;

async function readCalls(db: Queryable, viewer: Viewer, query: RuleTestQuery) {
  const cursor = decodeCursor(query.cursor, cursorSchema);
  const rows = await db.query(sql`
    SELECT ${PAST_CALL} FROM tool_calls t JOIN sessions s ON s.session_id = t.session_id
    LEFT JOIN approvals a ON a.session_id = t.session_id AND a.segment = t.segment AND a.span_id = t.span_id
    WHERE t.tool IS NOT NULL AND ${whereSessions(query)} AND ${mayRead(viewer, sql`t.session_id`)}
      AND ${whereFilters({ from: query.from, to: query.to }, { alias: "t" })}
      ${cursor ? sql`AND (t.at, t.session_id, t.segment, t.position) < (${sql.join(cursor)})` : empty}
    ORDER BY t.at DESC, t.session_id DESC, t.segment DESC, t.position DESC LIMIT ${CALLS_PER_PAGE + 1}`);
  return toPage(rows, CALLS_PER_PAGE, (row) => [row.at, row.sessionId, row.segment, row.position]);
}

function matchOf(
  parsed: Rule[],
  behavior: Behavior,
  call: RowOf<typeof PAST_CALL>,
  folders?: SessionFolders,
): RuleMatch[] {
  const { sessionId, spanId, tool, summary, status, cwd } = call;
  const rules = parsed.map((rule) => ({ ...rule, root: folders?.projectDir ?? "/" }));
  const analysed = analyse({ tool, target: call.target ?? {}, ...foldersOf({ cwd, ...folders }) });
  const effect = effectOf(rules, behavior, analysed, call);
  return effect ? [{ sessionId, spanId, at: call.at.toISOString(), tool, summary, status, effect }] : [];
}

/** Tries rules, as if they stood in each project's settings, on the calls that the viewer may read. */
export async function testRule(db: Queryable, viewer: Viewer, query: RuleTestQuery): Promise<RuleTest> {
  const { behavior } = query;
  const texts = splitRules(query.rule);
  const parsed = texts.map((text) => {
    const rule = parseRule(text, behavior, "/");
    if (!rule) throw badRequest(`rule: ${ruleMistake(text, behavior)}`);
    return rule;
  });
  const mistake = firstOf(texts, (text) => ruleMistake(text, behavior) ?? undefined) ?? null;

  const page = await readCalls(db, viewer, query);
  const folders = await readFolders(db, new Set(page.items.map((call) => call.sessionId)));
  const matches: RuleMatch[] = [];
  let [tested, untested] = [0, 0];
  for (const call of page.items) {
    const applying = parsed.filter((rule) => appliesToTool(rule, call.tool));
    if (applying.length === 0) continue;
    if (applying.every((rule) => canTest(rule, call.tool, call.target ?? {}))) {
      tested++;
      matches.push(...matchOf(parsed, behavior, call, folders.get(call.sessionId)));
    } else untested++;
  }

  const effects = { stopped: 0, spared: 0, unchanged: 0, partly: 0, overruled: 0, unknown: 0 };
  const items = matches.filter((match) => ++effects[match.effect] <= EXAMPLES_PER_EFFECT);
  return { rules: texts, mistake, tested, untested, effects, items, nextCursor: page.nextCursor };
}
