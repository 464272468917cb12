import { z } from "zod";
import { firstOf } from "@/lib/common/lists";
import { filterValueSchema } from "@/lib/model/api/filters";
import type { RuleMatch, RuleTest, RuleTestQuery } from "@/lib/model/api/permissions";
import type { Behavior } from "@/lib/model/behavior";
import type { AskedBy, Decider } from "@/lib/model/block";
import type { CallTarget } from "@/lib/model/span";
import { appliesToTool, canTest, effectOf } from "@/lib/rules/effect";
import { analyse } from "@/lib/rules/match";
import { ruleMistake } from "@/lib/rules/mistakes";
import { foldersOf } from "@/lib/rules/paths";
import { parseRule, type Rule, splitRules } from "@/lib/rules/rule";
import { empty, type Queryable, sql } from "@/lib/server/db";
import { badRequest, decodeCursor, toPage } from "@/lib/server/http";
import { mayRead, type Viewer } from "@/lib/server/team";
import { whereFilters } from "../filters";
import { whereSessions } from "../sessions/where-sessions";

/** Keeps one answer quick however long the history is. */
const CALLS_PER_PAGE = 2000;
const EXAMPLES_PER_EFFECT = 50;
const cursorSchema = z.tuple([z.iso.datetime(), filterValueSchema, z.int32(), z.int32()]);

interface PastCall extends Omit<RuleMatch, "at" | "effect"> {
  at: Date;
  segment: number;
  position: number;
  target: CallTarget | null;
  cwd: string | null;
  projectDir: string | null;
  homeDir: string | null;
  blockedBy: Decider | null;
  wasAsked: boolean;
  askedBy: AskedBy | null;
}

async function readCalls(db: Queryable, viewer: Viewer, query: RuleTestQuery) {
  const cursor = decodeCursor(query.cursor, cursorSchema);
  const newestFirst = sql`t.at DESC, t.session_id DESC, t.segment DESC, t.position DESC`;
  const rows = await db.query<PastCall>(sql`
    SELECT t.session_id AS "sessionId", t.segment, t.position, t.at, t.span_id AS "spanId", t.tool, t.summary, t.status,
      t.target, t.cwd, s.cwd AS "projectDir", t.blocked_by AS "blockedBy",
      a.span_id IS NOT NULL OR t.blocked_by IS NOT DISTINCT FROM 'mode' AS "wasAsked", a.asked_by AS "askedBy",
      (SELECT settings ->> 'homeDir' FROM snapshots n WHERE n.session_id = t.session_id AND digest IS NOT NULL LIMIT 1) AS "homeDir"
    FROM tool_calls t JOIN sessions s ON s.session_id = t.session_id
    LEFT JOIN approvals a ON a.session_id = t.session_id AND a.segment = t.segment AND a.span_id = t.span_id
    WHERE t.tool IS NOT NULL AND ${whereSessions(query)} AND ${mayRead(viewer, sql`t.session_id`)}
      AND ${whereFilters({ from: query.from, to: query.to }, { alias: "t" })}
      ${cursor ? sql`AND (t.at, t.session_id, t.segment, t.position) < (${new Date(cursor[0])}, ${sql.join(cursor.slice(1))})` : empty}
    ORDER BY ${newestFirst} LIMIT ${CALLS_PER_PAGE + 1}`);
  return toPage(rows, CALLS_PER_PAGE, (row) => [row.at, row.sessionId, row.segment, row.position]);
}

function matchOf(parsed: Rule[], behavior: Behavior, call: PastCall): RuleMatch[] {
  const { sessionId, spanId, tool, summary, status } = call;
  const rules = parsed.map((rule) => ({ ...rule, root: call.projectDir ?? "/" }));
  const effect = effectOf(rules, behavior, analyse({ tool, target: call.target ?? {}, ...foldersOf(call) }), call);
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
  const matches: RuleMatch[] = [];
  let [tested, untested] = [0, 0];
  for (const call of page.items) {
    const applying = parsed.filter((rule) => appliesToTool(rule, call.tool));
    if (applying.length === 0) continue;
    if (applying.every((rule) => canTest(rule, call.tool, call.target ?? {}))) {
      tested++;
      matches.push(...matchOf(parsed, behavior, call));
    } else untested++;
  }

  const effects = { stopped: 0, spared: 0, unchanged: 0, partly: 0, overruled: 0, unknown: 0 };
  const items = matches.filter((match) => ++effects[match.effect] <= EXAMPLES_PER_EFFECT);
  return { mistake, tested, untested, effects, items, nextCursor: page.nextCursor };
}
