import { z } from "zod";
import { CALL_OUTCOMES, CALL_SORTS, TOOL_GROUPS } from "../tool-group";
import { filterValueSchema, listQuerySchema } from "./filters";
import { spanRefSchema } from "./span";

export const toolsQuerySchema = listQuerySchema.extend({ groupBy: z.enum(TOOL_GROUPS).default("tool") });
export type ToolsQuery = z.infer<typeof toolsQuerySchema>;

const timesSchema = z.object({ calls: z.number(), p50Ms: z.number(), p95Ms: z.number(), totalMs: z.number() });

export const toolStatsSchema = z.object({
  key: z.string().describe("The tool, MCP server, skill or subagent type; `:none` where no source names it."),
  calls: z.number().describe("Blocked ones included. For a skill, also the times that it was typed as a command."),
  failed: z.number(),
  blocked: z.number(),
  failureRate: z.number().nullable().describe("Failed calls as a share of those that were not blocked."),
  measured: z.number().describe("The calls whose run time was measured. `p50Ms`, `p95Ms` and `totalMs` are of these."),
  p50Ms: z.number().nullable(),
  p95Ms: z.number().nullable(),
  totalMs: z.number().nullable(),
  upperBounds: timesSchema
    .nullable()
    .describe(
      "The same figures for calls that have only an upper bound, as a transcript's times include waits for a person.",
    ),
});
export type ToolStats = z.infer<typeof toolStatsSchema>;

export const toolCallsQuerySchema = toolsQuerySchema.extend({
  key: filterValueSchema,
  outcome: z.enum(CALL_OUTCOMES).optional(),
  sort: z
    .enum(CALL_SORTS)
    .default("recent")
    .describe("By `duration`: measured times, then upper bounds, then calls with no time."),
});
export type ToolCallsQuery = z.infer<typeof toolCallsQuerySchema>;

export const toolCallSchema = spanRefSchema.extend({
  summary: z.string().nullable(),
  message: z.string().nullable().describe("The start of the error, or of the reason for the block."),
  durationMs: z.number().nullable().describe("The tool's own run time."),
  upperBound: z.boolean().describe("No source measured it: the tool ran for `durationMs` at most."),
});
export type ToolCall = z.infer<typeof toolCallSchema>;
