import { z } from "zod";

export const diffLineSchema = z.object({
  change: z.enum(["added", "removed", "same", "gap"]),
  text: z.string(),
  /** In the new file; for a removed line, in the old. Absent where only a fragment is known. */
  line: z.number().optional(),
});
export type DiffLine = z.infer<typeof diffLineSchema>;

const title = z.string();
/** One titled part of what a row's records say. */
export const sectionSchema = z.discriminatedUnion("type", [
  z.object({
    type: z.literal("text"),
    title,
    format: z.enum(["code", "plain", "markdown"]),
    text: z.string(),
    isError: z.literal(true).optional(),
    folded: z.literal(true).optional(),
  }),
  z.object({ type: z.literal("diff"), title, lines: z.array(diffLineSchema) }),
  z.object({ type: z.literal("fields"), title, fields: z.array(z.object({ label: z.string(), value: z.string() })) }),
  z.object({ type: z.literal("checklist"), title, items: z.array(z.object({ text: z.string(), status: z.string() })) }),
]);
export type Section = z.infer<typeof sectionSchema>;
export type TextFormat = Extract<Section, { type: "text" }>["format"];
