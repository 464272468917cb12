import { z } from "zod";
import { guardPolicySchema } from "../guard-policy";

const count = z.number().int().nonnegative();

export const heartbeatSchema = z.object({
  version: z.string().min(1).max(100),
  machine: z.string().max(300).nullish(),
  user: z.string().max(300).nullish(),
  backlog: count.describe("Events waiting in the spool."),
  dropped: count.describe("Events lost because the spool was full."),
  setAside: count.describe("Events that could not be read or were refused."),
});
export type Heartbeat = z.infer<typeof heartbeatSchema>;

export const capturePolicySchema = z.object({
  capture: z.enum(["full", "metadata"]).describe("The most that a collector may send."),
  patterns: z.array(z.string().min(1).max(500)).max(100).describe("Regular expressions to redact as secrets."),
});
export type CapturePolicy = z.infer<typeof capturePolicySchema>;

const senderIdentitySchema = z.object({
  person: z.string().describe("The address of the person whom this token's records are stored for."),
  tokenFingerprints: z
    .array(z.string())
    .describe(
      "Of every token that this person has sent with, revoked ones too. Records that wait under one are theirs.",
    ),
});
export type SenderIdentity = z.infer<typeof senderIdentitySchema>;

export const collectorPolicySchema = capturePolicySchema.extend({
  guard: guardPolicySchema.nullable(),
  ...senderIdentitySchema.shape,
});
export type CollectorPolicy = z.infer<typeof collectorPolicySchema>;

export const collectorSchema = heartbeatSchema.extend({
  id: z.string(),
  personId: z.string(),
  person: z.string(),
  name: z.string().nullable().describe("The name of its token, as given in Connect."),
  state: z
    .enum(["active", "revoked", "suspended"])
    .nullable()
    .describe("Whether its token still works. Null if it is not known which token it has."),
  lastContactAt: z.iso.datetime(),
  clientVersion: z.string().nullable().describe("Of Claude Code, in its latest session."),
  failedMcpServers: z
    .array(
      z.object({
        name: z.string().nullable().describe("Null where only telemetry tells of it."),
        scope: z.string().nullable(),
        project: z.string().nullable(),
        at: z.iso.datetime(),
      }),
    )
    .nullable()
    .describe("Those that failed to connect in its latest sessions. Null where no source tells."),
});
export type CollectorRow = z.infer<typeof collectorSchema>;
