import { raw, type Sql } from "@/lib/server/db";

/**
 * The `Billing` of a row of `sessions`, `requests` or `usage_buckets`, or null. Where no transcript names the
 * credential, a status line that reported a plan's limits shows a subscription.
 */
export const billingOf = (alias: string): Sql =>
  raw(`CASE WHEN ${alias}.credential = 'key' THEN 'billed' WHEN ${alias}.credential = 'login' THEN 'subscription'
    WHEN ${alias}.credential IS NULL
      AND EXISTS (SELECT FROM limit_readings reading WHERE reading.session_id = ${alias}.session_id) THEN 'subscription' END`);
