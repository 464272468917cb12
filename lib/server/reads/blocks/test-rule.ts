import { z } from "zod";
import { firstOf } from "@/lib/common/lists";
import { filterValueSchema } from "@/lib/model/api/filters";
import type { RuleMatch, RuleTest, RuleTestQuery } from "@/lib/model/api/permissions";
import type { Behavior } from "@/lib/model/behavior";
import type { AskedBy } from "@/lib/model/block";
import type { StoredSpan } from "@/lib/model/span";
import { appliesToTool, canTest, effectOf } from "@/lib/rules/effect";
import { analyse } from "@/lib/rules/match";
import { ruleMistake } from "@/lib/rules/mistakes";
import { foldersOf } from "@/lib/rules/paths";
import { parseRule, type Rule, splitRules } from "@/lib/rules/rule";
import { empty, type Queryable, sql } from "@/lib/server/db";
import { badRequest, decodeCursor, toPage } from "@/lib/server/http";
import { decodeSpans } from "@/lib/server/store";
import { mayRead, type Viewer } from "@/lib/server/team";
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
  homeDir: string | null;
  /** By span, for the calls that raised a prompt. */
  prompts: Record<string, AskedBy | null> | null;
  spans: Buffer;
}

async function readSegments(db: Queryable, viewer: Viewer, query: RuleTestQuery) {
  const cursor = decodeCursor(query.cursor, cursorSchema);
  const rows = await db.query<Segment>(sql`
    SELECT g.session_id AS "sessionId", segment, start_at AS "startAt", s.cwd AS "projectDir", spans,
      (SELECT settings ->> 'homeDir' FROM snapshots n WHERE n.session_id = g.session_id AND digest IS NOT NULL LIMIT 1) AS "homeDir",
      (SELECT json_object_agg(span_id, asked_by) FROM approvals a
       WHERE a.session_id = g.session_id AND a.segment = g.segment) AS prompts
    FROM segments g JOIN sessions s ON s.session_id = g.session_id
    WHERE ${whereSessions(query)} AND s.tool_calls > 0 AND ${mayRead(viewer, sql`g.session_id`)}
      ${query.from ? sql`AND end_at >= ${new Date(query.from)}` : empty}
      ${query.to ? sql`AND start_at < ${new Date(query.to)}` : empty}
      ${cursor ? sql`AND (start_at, g.session_id, segment) < (${new Date(cursor[0])}, ${cursor[1]}, ${cursor[2]})` : empty}
    ORDER BY start_at DESC, g.session_id DESC, segment DESC LIMIT ${SEGMENTS_PER_PAGE + 1}`);
  return toPage(rows, SEGMENTS_PER_PAGE, (row) => [row.startAt, row.sessionId, row.segment]);
}

function matchOf(rules: Rule[], behavior: Behavior, span: StoredSpan, segment: Segment): RuleMatch[] {
  const { id: spanId, name: tool, target = {}, cwd, summary = null, status, blockedBy } = span;
  const askedBy = segment.prompts && Object.hasOwn(segment.prompts, spanId) ? segment.prompts[spanId] : undefined;
  const call = analyse({ tool, target, ...foldersOf({ ...segment, cwd }) });
  const effect = effectOf(rules, behavior, call, {
    blockedBy,
    askedBy,
    wasAsked: askedBy !== undefined || blockedBy === "mode",
  });
  const { sessionId } = segment;
  return effect ? [{ sessionId, spanId, at: new Date(span.startMs).toISOString(), tool, summary, status, effect }] : [];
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

  const [from, to] = [Date.parse(query.from ?? "0001-01-01"), query.to ? Date.parse(query.to) : Infinity];
  const page = await readSegments(db, viewer, query);
  const matches: RuleMatch[] = [];
  let [tested, untested] = [0, 0];
  for (const segment of page.items) {
    const rules = parsed.map((rule) => ({ ...rule, root: segment.projectDir ?? "/" }));
    for (const span of await decodeSpans(segment.spans)) {
      if (span.kind !== "tool" || span.startMs < from || span.startMs >= to) continue;
      const applying = rules.filter((rule) => appliesToTool(rule, span.name));
      if (applying.length === 0) continue;
      if (applying.every((rule) => canTest(rule, span.name, span.target))) {
        tested++;
        matches.push(...matchOf(rules, behavior, span, segment));
      } else untested++;
    }
  }

  const effects = { stopped: 0, spared: 0, unchanged: 0, partly: 0, overruled: 0, unknown: 0 };
  const items = matches
    .sort((a, b) => b.at.localeCompare(a.at))
    .filter((match) => ++effects[match.effect] <= EXAMPLES_PER_EFFECT);
  return { mistake, tested, untested, effects, items, nextCursor: page.nextCursor };
}
