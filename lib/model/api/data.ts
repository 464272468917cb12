import { z } from "zod";
import { MAX_RETENTION_DAYS } from "../limits";

const days = z.int().min(1).max(MAX_RETENTION_DAYS);

const contentExpiresFirst = z.refine<{ contentDays?: number | null; figuresDays?: number | null }>(
  ({ contentDays, figuresDays }) => !contentDays || !figuresDays || contentDays <= figuresDays,
  { path: ["contentDays"], message: "Content cannot be kept longer than figures, which are the rest of the session." },
);

/** Null keeps for ever. */
export const retentionSchema = z
  .strictObject({ contentDays: days.nullable(), figuresDays: days.nullable() })
  .check(contentExpiresFirst);
export type Retention = z.infer<typeof retentionSchema>;

const daysParameter = z.coerce.number().pipe(days).optional();
export const retentionQuerySchema = z
  .object({ contentDays: daysParameter, figuresDays: daysParameter })
  .check(contentExpiresFirst);

/** How many sessions a policy would change right now. */
export const retentionEffectSchema = z.object({ losingContent: z.int(), removed: z.int() });
export type RetentionEffect = z.infer<typeof retentionEffectSchema>;

export const storageSchema = z.object({
  database: z.enum(["embedded", "postgres"]),
  bytes: z.number(),
  sessions: z.int(),
  oldestAt: z.iso.datetime().nullable(),
});
export type Storage = z.infer<typeof storageSchema>;
