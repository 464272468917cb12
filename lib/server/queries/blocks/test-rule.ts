import { z } from "zod";
import { filterValueSchema } from "@/lib/model/api/filters";
import type { RuleMatch, RuleTest, RuleTestQuery } from "@/lib/model/api/permissions";
import type { StoredSpan } from "@/lib/model/span";
import { appliesToTool, canTest, effectOf } from "@/lib/rules/effect";
import { analyse } from "@/lib/rules/match";
import { ruleMistake } from "@/lib/rules/mistakes";
import { likelyHome } from "@/lib/rules/paths";
import { parseRule, type Rule } from "@/lib/rules/rule";
import { mayRead, type Viewer } from "@/lib/server/auth";
import { empty, type Queryable, sql } from "@/lib/server/db";
import { badRequest, decodeCursor, toPage } from "@/lib/server/http";
import { decodeSpans } from "@/lib/server/store";
import { whereSessions } from "../sessions/where-sessions";

/** Some thousands of calls, which keeps one answer quick however long the history is. */
const SEGMENTS_PER_PAGE = 100;
const EXAMPLES_PER_EFFECT = 50;
const cursorSchema = z.tuple([z.iso.datetime(), filterValueSchema, z.int32()]);

interface Segment {
  sessionId: string;
  segment: number;
  startAt: Date;
  projectDir: string | null;
  spans: Buffer;
}

async function readSegments(db: Queryable, viewer: Viewer, query: RuleTestQuery) {
  const cursor = decodeCursor(query.cursor, cursorSchema);
  const rows = await db.query<Segment>(sql`
    SELECT g.session_id AS "sessionId", segment, start_at AS "startAt", s.cwd AS "projectDir", spans
    FROM segments g JOIN sessions s ON s.session_id = g.session_id
    WHERE ${whereSessions(query)} AND s.tool_calls > 0 AND ${mayRead(viewer, sql`g.session_id`)}
      ${query.from ? sql`AND end_at >= ${new Date(query.from)}` : empty}
      ${query.to ? sql`AND start_at < ${new Date(query.to)}` : empty}
      ${cursor ? sql`AND (start_at, g.session_id, segment) < (${new Date(cursor[0])}, ${cursor[1]}, ${cursor[2]})` : empty}
    ORDER BY start_at DESC, g.session_id DESC, segment DESC LIMIT ${SEGMENTS_PER_PAGE + 1}`);
  return toPage(rows, SEGMENTS_PER_PAGE, (row) => [row.startAt, row.sessionId, row.segment]);
}

function matchOf(rule: Rule, span: StoredSpan, sessionId: string): RuleMatch[] {
  const cwd = span.cwd ?? rule.root;
  const effect = effectOf(
    rule,
    analyse({ tool: span.name, target: span.target ?? {}, cwd, homeDir: likelyHome(cwd) }),
    span,
  );
  const { id: spanId, name: tool, summary = null, status } = span;
  return effect ? [{ sessionId, spanId, at: new Date(span.startMs).toISOString(), tool, summary, status, effect }] : [];
}

/** Tries a rule, as if it stood in each project's settings, on the calls that the viewer may read. */
export async function testRule(db: Queryable, viewer: Viewer, query: RuleTestQuery): Promise<RuleTest> {
  const parsed = parseRule(query.rule, query.behavior, "/");
  const mistake = ruleMistake(query.rule, query.behavior);
  if (!parsed) throw badRequest(`rule: ${mistake}`);

  const [from, to] = [Date.parse(query.from ?? "0001-01-01"), query.to ? Date.parse(query.to) : Infinity];
  const page = await readSegments(db, viewer, query);
  const matches: RuleMatch[][] = [];
  let tested = 0;
  for (const { sessionId, projectDir, spans } of page.items) {
    const rule = { ...parsed, root: projectDir ?? "/" };
    const calls = (await decodeSpans(spans)).filter(
      ({ kind, name, startMs }) => kind === "tool" && startMs >= from && startMs < to && appliesToTool(rule, name),
    );
    const testable = calls.filter((call) => canTest(rule, call.name, call.target));
    tested += testable.length;
    matches.push(testable.flatMap((span) => matchOf(rule, span, sessionId)));
  }

  const effects = { stopped: 0, spared: 0, unchanged: 0, partly: 0, overruled: 0 };
  const items = matches
    .flat()
    .sort((a, b) => b.at.localeCompare(a.at))
    .filter((match) => ++effects[match.effect] <= EXAMPLES_PER_EFFECT);
  return { mistake, tested, effects, items, nextCursor: page.nextCursor };
}
