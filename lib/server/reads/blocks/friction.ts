import type { Page } from "@/lib/model/api/page";
import type { Friction, FrictionQuery } from "@/lib/model/api/permissions";
import { ASKING_TOOLS } from "@/lib/model/tool-names";
import { analyse } from "@/lib/rules/match";
import { foldersOf } from "@/lib/rules/paths";
import { suggestForHistory } from "@/lib/rules/suggest-history";
import { columns, computed, type Queryable, type RowOf, sql } from "@/lib/server/db";
import { mayRead, type Viewer } from "@/lib/server/team";
import { whereFilters } from "../filters";
import { rankedPage } from "../ranked-page";

const MAX_VARIANTS = 20;
const MAX_EXAMPLES = 5;

const ANSWERS = computed<{ approved: number; denied: number }>({
  approved: sql`count(*) FILTER (WHERE outcome = 'approved')`,
  denied: sql`count(*) FILTER (WHERE outcome = 'denied')`,
});
const GROUP = sql`${ANSWERS}, ${computed<Pick<Friction, "waitMs" | "averageWaitMs"> & { lastAt: Date }>({
  waitMs: sql`sum(wait_ms)`,
  averageWaitMs: sql`round(avg(wait_ms))`,
  lastAt: sql`max(at)`,
})}`;
const VARIANT = sql`${columns("approvals a", "shape", "tool", "target", "cwd", "askedBy")},
  ${columns("sessions s", "cwd AS projectDir")}, ${ANSWERS}`;

/** The prompts that people answered, by shape, the most approved first. */
export async function listFriction(db: Queryable, viewer: Viewer, query: FrictionQuery): Promise<Page<Friction>> {
  const readable = mayRead(viewer, sql`a.session_id`);
  // A question to the person is no request for permission.
  const answered = sql`${whereFilters(query, { alias: "a" })} AND outcome IN ('approved', 'denied')
    AND tool <> ALL (${ASKING_TOOLS}::text[])`;
  const shape = computed<{ shape: string }>({ shape: sql`CASE WHEN ${readable} THEN shape ELSE tool END COLLATE "C"` });
  const { window, pageOf } = rankedPage(query);
  const { items: groups, nextCursor } = pageOf(
    await db.query(sql`
      SELECT ${shape}, ${GROUP}
      FROM approvals a WHERE ${answered} GROUP BY 1 ORDER BY approved DESC, denied, 1 ${window}`),
  );
  // The most approved inputs make the rule, and the most denied ones check it.
  const variants = await db.query(sql`
    SELECT * FROM (
      SELECT *, row_number() OVER (PARTITION BY shape ORDER BY approved DESC, target::text, cwd, "askedBy") AS rank FROM (
        SELECT ${VARIANT} FROM approvals a LEFT JOIN sessions s ON s.session_id = a.session_id
        WHERE ${answered} AND ${readable} AND shape = ANY (${groups.map((group) => group.shape)}::text[])
        GROUP BY 1, 2, 3, 4, 5, 6
      ) counted
    ) ranked WHERE rank <= ${MAX_VARIANTS} OR (denied > 0 AND rank <= ${10 * MAX_VARIANTS}) ORDER BY rank`);
  const items = groups.map((group) =>
    describe(
      group,
      variants.filter(({ shape }) => shape === group.shape),
    ),
  );
  return { items, nextCursor };
}

function describe(group: RowOf<typeof GROUP> & { shape: string }, variants: RowOf<typeof VARIANT>[]): Friction {
  const history = variants.map(({ tool, target, askedBy, approved, denied, ...folders }) => ({
    call: analyse({ tool, target: target ?? {}, ...foldersOf(folders) }),
    askedBy,
    approved,
    denied,
  }));
  const examples = new Map<string, number>();
  for (const { target, approved } of variants) {
    const text = (target?.command ?? target?.path ?? target?.url ?? target?.name)?.slice(0, 500);
    if (text && approved > 0) examples.set(text, (examples.get(text) ?? 0) + approved);
  }
  return {
    ...group,
    lastAt: group.lastAt.toISOString(),
    examples: Array.from(examples, ([text, approved]) => ({ text, approved })).slice(0, MAX_EXAMPLES),
    suggestion: suggestForHistory(history),
  };
}
