import { compareText, groupBy, sumOf } from "@/lib/common/lists";
import type { ContextCost, ContextCosts } from "@/lib/model/api/context";
import type { Filters } from "@/lib/model/api/filters";
import { type ContextGroup, type ContextKind, RESULT_KINDS } from "@/lib/model/context";
import { contextNameOf } from "@/lib/model/context-names";
import { NO_VALUE } from "@/lib/model/facet";
import { MAX_PAGE_ITEMS } from "@/lib/model/limits";
import { mcpServerOf } from "@/lib/model/tool-names";
import { toUsd } from "@/lib/model/usage";
import { computed, type Queryable, queryOne, sql } from "@/lib/server/db";
import { mayRead } from "@/lib/server/team";
import type { Reader } from "../cost/groups";
import { SPEND_SUMS, toSpend, usageIn } from "../cost/usage";
import { contextIn } from "./buckets";

interface Part {
  kind: ContextKind;
  name: string | null;
  label: string | null;
  project: string | null;
  items: number;
  tokens: number;
  nanos: number | null;
}

const nameOf = ({ kind, name, label }: Part): string =>
  contextNameOf({ kind, name: name ?? undefined, label: label ?? undefined });

function toolOf({ kind, name }: Part): string | undefined {
  if (kind === "skill") return "Skill";
  return RESULT_KINDS.includes(kind) ? (name ?? undefined) : undefined;
}

const KEYS: Record<ContextGroup, (part: Part) => string | undefined> = {
  kind: ({ kind }) => kind,
  tool: toolOf,
  mcpServer: ({ kind, name }) => (kind === "skill" ? undefined : mcpServerOf(name ?? "")),
  skill: ({ kind, name }) => (kind === "skill" ? (name ?? NO_VALUE) : undefined),
  instructions: (part) => (part.kind === "instructions" ? nameOf(part) : undefined),
  hook: (part) => (part.kind === "hook" ? nameOf(part) : undefined),
};

/** One such file is loaded in every project. */
const SCOPES_ABOVE_PROJECTS = ["User", "Managed"];

function listParts(db: Queryable, reader: Reader, filters: Filters): Promise<Part[]> {
  const fields = computed<Part>({
    kind: sql`each.kind`,
    name: sql`each.name`,
    label: sql`CASE WHEN each.label IS NOT NULL AND ${mayRead(reader, sql`bucket.session_id`)} THEN each.label END`,
    project: sql`CASE WHEN each.kind = 'instructions' AND coalesce(each.name, '') <> ALL (${SCOPES_ABOVE_PROJECTS})
      THEN bucket.project END`,
    items: sql`sum(each.items * weight)`,
    tokens: sql`sum(each.tokens * weight)`,
    nanos: sql`sum(each.nanos * weight)`,
  });
  return db.query(sql`
    SELECT ${fields} FROM ${contextIn(filters)} bucket CROSS JOIN
      unnest(bucket.kinds, bucket.names, bucket.labels, bucket.items, bucket.tokens, bucket.nanos)
        AS each(kind, name, label, items, tokens, nanos)
    WHERE weight > 0 GROUP BY 1, 2, 3, 4`);
}

function costsBy(group: ContextGroup, parts: Part[], totalNanos: number | null): ContextCost[] {
  const projectOf = ({ project }: Part) => (group === "instructions" ? project : null);
  const groups = groupBy(parts, (part) => KEYS[group](part) && JSON.stringify([KEYS[group](part), projectOf(part)]));
  const rows = Array.from(groups.values(), (own) => ({
    key: KEYS[group](own[0]) ?? "",
    project: projectOf(own[0]),
    items: Math.round(sumOf(own, ({ items }) => items)),
    tokens: Math.round(sumOf(own, ({ tokens }) => tokens)),
    nanos: own.some(({ nanos }) => nanos !== null) ? Math.floor(sumOf(own, ({ nanos }) => nanos)) : null,
  }))
    .sort((a, b) => (b.nanos ?? 0) - (a.nanos ?? 0) || b.tokens - a.tokens || compareText(a.key, b.key))
    .slice(0, MAX_PAGE_ITEMS);
  const rest = totalNanos === null ? null : totalNanos - sumOf(rows, ({ nanos }) => nanos);
  return [...rows, { key: null, project: null, items: null, tokens: null, nanos: rest }].map(({ nanos, ...row }) => ({
    ...row,
    usd: toUsd(nanos),
  }));
}

/** What a period's requests paid for each thing in their context. One pass over the buckets gives every grouping. */
export async function getContextCosts(db: Queryable, reader: Reader, filters: Filters): Promise<ContextCosts> {
  const [parts, sums] = await Promise.all([
    listParts(db, reader, filters),
    queryOne(db, sql`SELECT ${SPEND_SUMS} FROM ${usageIn(filters)} usage`),
  ]);
  const { costUsd, unpricedTokens } = toSpend(sums);
  const by = (group: ContextGroup) => costsBy(group, parts, costUsd === null ? null : sums.costNanos);
  return {
    costUsd,
    unpricedTokens,
    kind: by("kind"),
    tool: by("tool"),
    mcpServer: by("mcpServer"),
    skill: by("skill"),
    instructions: by("instructions"),
    hook: by("hook"),
  };
}
