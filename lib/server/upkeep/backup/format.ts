import { z } from "zod";

/**
 * A backup is gzipped JSON lines: the header, then each table's heading and rows, then the end. A row is an
 * array of values in Postgres's own text form, which every version of Postgres reads back exactly.
 */
export const FORMAT = "hookscope-backup-1";

export const headerSchema = z.object({
  format: z.literal(FORMAT),
  createdAt: z.string(),
  migrations: z.array(z.string()),
});

export const markerSchema = z.union([
  z.object({ table: z.string(), columns: z.array(z.string()) }),
  z.object({ end: z.literal(true), rows: z.number() }),
]);

export interface BackupSummary {
  createdAt: string;
  sessions: number;
}
