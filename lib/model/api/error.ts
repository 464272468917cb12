import { z } from "zod";

const problemSchema = z.object({
  field: z.string().describe("Its path in the input, such as `prices.0.rates.input`. Empty for the whole."),
  message: z.string(),
});
export type Problem = z.infer<typeof problemSchema>;

export const errorSchema = z.object({
  error: z.object({
    code: z.string(),
    message: z.string(),
    problems: z.array(problemSchema).optional().describe("For input that does not fit its schema."),
  }),
});
export type ErrorBody = z.infer<typeof errorSchema>;
