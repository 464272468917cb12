import { BUCKET_MS } from "@/lib/model/usage";
import { type Sql, sql } from "@/lib/server/db";
import { localDay } from "./local-day";

/** As Postgres gives it: a day such as 2027-01-02, or the start of a quarter hour. */
export type TimeStep = string | Date;

/** The step of a chart that a row's `at` falls in. */
export function timeStep({ step, tz }: { step: "day" | "quarter-hour"; tz?: string }): Sql {
  return step === "day" ? localDay(sql`at`, tz) : sql`date_bin(${`${BUCKET_MS} ms`}::interval, at, 'epoch')`;
}

export const stepText = (step: TimeStep): string => (typeof step === "string" ? step : step.toISOString());
