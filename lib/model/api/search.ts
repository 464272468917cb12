import { z } from "zod";
import { MAX_QUERY_CHARS } from "../limits";
import { filtersSchema } from "./filters";
import { pageQuerySchema } from "./page";
import { SPAN_KINDS, spanRefSchema } from "./span";

export const searchQuerySchema = pageQuerySchema.extend({
  from: filtersSchema.shape.from,
  to: filtersSchema.shape.to,
  team: filtersSchema.shape.team,
  person: filtersSchema.shape.person,
  project: filtersSchema.shape.project,
  session: filtersSchema.shape.session,
  limit: pageQuerySchema.shape.limit.unwrap().default(20),
  q: z.string().trim().min(1).max(MAX_QUERY_CHARS).describe("Any part of a text or an id. No character is special."),
});
export type SearchQuery = z.infer<typeof searchQuerySchema>;

const snippetSchema = z.object({ before: z.string(), match: z.string(), after: z.string() });
export type Snippet = z.infer<typeof snippetSchema>;

export const matchSchema = spanRefSchema.extend({
  personId: z.string(),
  kind: z.enum(["session", ...SPAN_KINDS]),
  spanId: z.string().nullable().describe("Null where the session's own id or title matched."),
  snippet: snippetSchema,
});
export type Match = z.infer<typeof matchSchema>;
