import { z } from "zod";

export const redactionPassSchema = z.object({
  startedAt: z.iso.datetime(),
  finishedAt: z.iso.datetime().nullable(),
  sessions: z.number().describe("How many were stored when it started."),
  done: z.number(),
  failed: z.number().describe("Sessions that could not be rewritten. The server's log says why."),
});
export type RedactionPass = z.infer<typeof redactionPassSchema>;

export const latestPassSchema = z.object({ pass: redactionPassSchema.nullable() });
