// What the overview's cards ask for. The server asks the same, and sends the answers with the page.
import { SESSION_STATUSES, type SessionStatus } from "@/lib/model/session-status";
import type { FilterParams } from "./filter-params";

const ROWS = 6;
/** The others are under "Active now". */
const AT_REST = SESSION_STATUSES.filter((status) => status !== "working" && status !== "waiting");

/** "Now" lies outside a past range, so only the chips apply. */
const now = (params: FilterParams) => ({ ...params, from: null, to: null });

export const activeSessionsQuery = (params: FilterParams, status: SessionStatus) => ({
  ...now(params),
  status,
  limit: ROWS,
});
export const recentSessionsQuery = (params: FilterParams) => ({ ...params, status: AT_REST, limit: ROWS });
export const recentBlocksQuery = (params: FilterParams) => ({ ...params, expected: false, limit: ROWS });
export const recentAlertsQuery = (params: FilterParams) => ({ ...now(params), limit: 3 });
export const LIMIT_HITS_QUERY = { limit: 20 };
