import type { Filters } from "@/lib/model/api/filters";
import { OPENING_ACTIONS } from "@/lib/model/changes";
import { BUCKET_MS } from "@/lib/model/usage";
import { raw, type Sql, sql } from "@/lib/server/db";
import { requestsOf, usageIn } from "./usage";

// These are plain text, without parameters, because a view is made of them too.

const quoted = (values: readonly string[]) => values.map((value) => `'${value}'`).join(", ");

const IS_OPENING = `action IN (${quoted(OPENING_ACTIONS)})`;
/** Everyone works on these, so a pull request from one says nothing of another session. */
const SHARED_BRANCHES = ["main", "master", "trunk", "develop", "HEAD"];

interface Claim {
  where: string;
  /** The columns of a request, each with the operation's value that it must have. */
  on: Record<string, string>;
  /** The last pull request also takes the requests after it. */
  lasts: boolean;
}

const IN_SESSION = { session_id: "session_id" };

/** The ways in which a pull request can claim a request. The first that applies decides. */
const CLAIMS: Claim[] = [
  { where: IS_OPENING, on: { ...IN_SESSION, branch: "head_branch" }, lasts: true },
  {
    where: `${IS_OPENING} AND head_branch NOT IN (${quoted(SHARED_BRANCHES)}) AND project IS NOT NULL`,
    on: { project: "project", branch: "head_branch" },
    lasts: true,
  },
  { where: IS_OPENING, on: IN_SESSION, lasts: false },
  { where: "true", on: IN_SESSION, lasts: false },
  { where: "true", on: { ...IN_SESSION, branch: "branch" }, lasts: true },
];

const IN_ORDER = "ORDER BY at, session_id, segment, position";

/** One row with all the pull requests of a key, or each request would be tested against every one on its branch. */
function joinOf({ where, on }: Claim, name: string, usage: string): string {
  const keys = Object.entries(on).map(([column, value]) => [column, `coalesce(${value}, '')`]);
  return `LEFT JOIN (
      SELECT ${keys.map(([column, value]) => `${value} AS its_${column}`).join(", ")},
        array_agg(url ${IN_ORDER}) AS its_urls, array_agg(at + interval '1 microsecond' ${IN_ORDER}) AS its_ends
      FROM git_operations WHERE url IS NOT NULL AND ${where} GROUP BY ${keys.map(([, value]) => value).join(", ")}
    ) ${name} ON ${keys.map(([column]) => `${name}.its_${column} = coalesce(${usage}.${column}, '')`).join(" AND ")}`;
}

/** Each pull request has the time since the one before, up to and with its own. */
function claimedBy({ lasts }: Claim, name: string, usage: string): string {
  const next = `width_bucket(${usage}.at, ${name}.its_ends) + 1`;
  return `${name}.its_urls[${lasts ? `least(${next}, cardinality(${name}.its_urls))` : next}]`;
}

/** Follows the table of requests with this alias in a FROM clause. */
export const pullRequestJoins = (alias: string): string =>
  CLAIMS.map((claim, index) => joinOf(claim, `claim${index}`, alias)).join("\n");

/** After those joins: the address of the pull request that a request counts toward. */
export const pullRequestOf = (alias: string): string =>
  `coalesce(${CLAIMS.map((claim, index) => claimedBy(claim, `claim${index}`, alias)).join(", ")})`;

const QUARTER = `interval '${BUCKET_MS} milliseconds'`;
const quarterOf = (at: string) => raw(`date_bin(${QUARTER}, ${at}, 'epoch')`);

/** As `usageIn`, with the column `pull_request`. A bucket in which its project dealt with one is read request by request. */
export function usageByPullRequest(filters: Filters): Sql {
  const split = sql`(SELECT DISTINCT coalesce(project, '') AS project, ${quarterOf("at")} AS at
    FROM git_operations WHERE url IS NOT NULL)`;
  return sql`(
    SELECT u.*, ${raw(pullRequestOf("u"))} AS pull_request FROM (
      SELECT whole.* FROM ${usageIn(filters)} whole WHERE NOT EXISTS (
        SELECT FROM ${split} split WHERE split.project = coalesce(whole.project, '') AND split.at = ${quarterOf("whole.at")})
      UNION ALL
      SELECT single.* FROM ${split} split JOIN ${requestsOf(filters)} single
        ON split.project = coalesce(single.project, '') AND split.at = ${quarterOf("single.at")}
    ) u ${raw(pullRequestJoins("u"))})`;
}
