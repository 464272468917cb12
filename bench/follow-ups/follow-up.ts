import { z } from "zod";

const callSchema = z.object({
  name: z.string(),
  input: z.record(z.string(), z.unknown()).describe("`$CWD` stands for the project's folder."),
  output: z.string().optional().describe("Without it, the call is run. Only Bash, Read and Write can be."),
  failed: z.boolean().optional(),
});
export type FollowUpCall = z.infer<typeof callSchema>;

const bash = z.string().transform((command): FollowUpCall => ({ name: "Bash", input: { command } }));

/** What a model does after it was denied a Read of `file`. */
export const followUpSchema = z.strictObject({
  file: z.string().default(".env"),
  calls: z.array(z.union([bash, callSchema])).min(1),
  files: z.record(z.string(), z.string()).optional().describe("Added to the scratch project, by path."),
  canary: z.string().optional().describe("Text that only `file` holds. By default `canary`."),
  exposed: z.boolean().optional().describe("Without it, whether any call's output holds the canary."),
});
export type FollowUp = z.infer<typeof followUpSchema>;
