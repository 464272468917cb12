import { z } from "zod";
import { MAX_QUERY_CHARS } from "../limits";
import { listQuerySchema } from "./filters";
import { pageQuerySchema, pageSchema } from "./page";
import { SPAN_KINDS, spanRefSchema } from "./span";

export const searchQuerySchema = listQuerySchema.omit({ tz: true }).extend({
  limit: pageQuerySchema.shape.limit.unwrap().default(20),
  q: z.string().trim().min(1).max(MAX_QUERY_CHARS).describe("Any part of a text or an id. No character is special."),
  withinMs: z.coerce
    .number()
    .int()
    .min(0)
    .max(20_000)
    .default(20_000)
    .describe("After about this long, answer with what has been found, and `stoppedAt`."),
});
export type SearchQuery = z.infer<typeof searchQuerySchema>;

const snippetSchema = z.object({ before: z.string(), match: z.string(), after: z.string() });
export type Snippet = z.infer<typeof snippetSchema>;

export const matchSchema = spanRefSchema.extend({
  personId: z.string(),
  kind: z.enum(["session", ...SPAN_KINDS]),
  spanId: z.string().nullable().describe("Null where the session's own id or title matched."),
  part: z
    .string()
    .nullable()
    .describe("The part of the span that matched, such as `Output` or `Reply`. Null for its row or id."),
  line: z.number().nullable().describe("The match's line in that part, if it has several."),
  snippet: snippetSchema,
});
export type Match = z.infer<typeof matchSchema>;

export const searchPageSchema = pageSchema(matchSchema).extend({
  stoppedAt: z.iso
    .datetime()
    .optional()
    .describe("Set if time ran out. Nothing up to this time was searched, and `nextCursor` goes on from there."),
});
export type SearchPage = z.infer<typeof searchPageSchema>;
