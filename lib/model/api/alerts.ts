import { z } from "zod";

export const alertSchema = z.object({
  id: z.string(),
  kind: z.enum(["budget", "rewrite", "denials", "failed_open", "limit", "workaround", "bypass", "required"]),
  at: z.string(),
  title: z.string(),
  text: z.string(),
  path: z.string().describe("The page that shows it."),
  delivery: z.enum(["none", "pending", "sent", "failed"]).describe("To the webhook."),
  lastError: z.string().nullable(),
});
export type Alert = z.infer<typeof alertSchema>;

export const alertRulesSchema = z.object({
  rewriteAboveUsd: z.number().positive().max(1e6).nullable().describe("The avoidable part of one write; null is off."),
  denialsPerBurst: z.int().min(2).max(10_000).nullable().describe("In one session within ten minutes; null is off."),
  failedOpen: z.boolean(),
  limitPercent: z.number().min(1).max(100).nullable().describe("Of a plan's 5-hour or weekly limit; null is off."),
  workaround: z.boolean().describe("A later call got what was denied."),
  bypass: z.boolean().describe("A session ran with permission checks bypassed."),
});

export const webhookUrlSchema = z
  .url({ protocol: /^https?$/, error: "must be an http or https address" })
  .max(2000)
  .regex(/^[!-~]+$/, "must hold only printable ASCII characters")
  .refine((url) => !/^\w+:\/\/[^/?#]*@/.test(url), "must not hold a user name or password");

export const alertSettingsChangeSchema = alertRulesSchema.partial().extend({
  webhookUrl: webhookUrlSchema.nullable().optional().describe("Null removes it. An absent field stays as it is."),
});

export const alertSettingsSchema = alertRulesSchema.extend({
  webhookHost: z.string().nullable().describe("The rest of the address is a secret, and is never given out."),
});
export type AlertSettings = z.infer<typeof alertSettingsSchema>;
