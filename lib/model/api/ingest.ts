import { z } from "zod";
import type { IngestResult } from "../record";

export const ingestResultSchema = z.object({
  accepted: z.int(),
  duplicates: z.int().describe("Stored before, or of a session that has been deleted."),
  rejected: z.array(z.object({ line: z.int().describe("Counts from 1."), reason: z.string() })),
}) satisfies z.ZodType<IngestResult>;

export const healthSchema = z.object({
  ok: z.boolean().describe("False, with status 503 and an `error`, if nothing can be stored or derived."),
  pending: z.int().describe("0 when every read reflects all that was accepted."),
  setAside: z.int().describe("Records that are stored but could not be derived."),
  viewsProblem: z
    .string()
    .nullable()
    .describe("Why the SQL views are missing, and what to do. Null if they are there."),
});
