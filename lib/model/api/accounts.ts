import { z } from "zod";
import { MAX_TEAM_CHARS, MEMBERSHIP_SOURCES, teamNamed } from "../team";
import { filtersSchema } from "./filters";

export const ROLES = ["member", "reviewer", "owner"] as const;
export type Role = (typeof ROLES)[number];

/** `admin` is the scope of the token in the server's own home, and cannot be asked for. */
export const SCOPES = ["ingest", "read", "admin"] as const;
export type Scope = (typeof SCOPES)[number];

const addressSchema = z.string().trim().toLowerCase().max(254);
/** An address that better-auth lets sign in. */
export const emailSchema = addressSchema.check(z.email());
/** A token can also belong to someone who never signs in, such as `ada@localhost`. */
const holderSchema = addressSchema.check(z.email({ pattern: z.regexes.html5Email }));
export const nameSchema = z.string().trim().min(1).max(100);

export const newTokenSchema = z.object({
  scope: z.enum(["ingest", "read"]),
  name: nameSchema.optional().describe("What the token is for, such as a machine's name."),
  user: holderSchema.optional().describe("Owners only: whose token it is. A new address is added as a member."),
  service: z.boolean().optional().describe("Owners only: a shared ingest token that belongs to nobody."),
});
export type NewToken = z.infer<typeof newTokenSchema>;

export const createdTokenSchema = z.object({ id: z.string(), token: z.string().describe("Shown only once.") });
export type CreatedToken = z.infer<typeof createdTokenSchema>;

export const linkSchema = z.object({
  path: z.string().describe("Append it to the server's address."),
  expiresAt: z.iso.datetime(),
});
export type OneTimeLink = z.infer<typeof linkSchema>;

export const signInLinkSchema = linkSchema.extend({ url: z.string().describe("At the address that people use.") });

export const idParamsSchema = z.object({ id: z.string().min(1) });

export const tokenSchema = z.object({
  id: z.string(),
  name: z.string(),
  scope: z.enum(SCOPES),
  user: z.string().nullable().describe("Null for a service token."),
  suspended: z.boolean().describe("Its person is suspended, so it does not work."),
  createdAt: z.iso.datetime(),
  lastUsedAt: z.iso.datetime().nullable().describe("To the nearest ten minutes."),
});
export type TokenRow = z.infer<typeof tokenSchema>;

export const meSchema = z.object({
  personId: z.string(),
  email: z.string(),
  name: z.string(),
  role: z.enum(ROLES),
  hasPassword: z.boolean(),
});
export type Me = z.infer<typeof meSchema>;

export const personSchema = z.object({
  id: z.string(),
  email: z.string(),
  name: z.string(),
  role: z.enum([...ROLES, "reported"]).describe("`reported` is a name given with a service token."),
  state: z.enum(["active", "invited", "added", "suspended"]).describe("`added` has no way to sign in yet."),
  holdsServer: z.boolean().describe("The first owner, who cannot be demoted, suspended or deleted."),
  team: z.string().nullable().describe("The team that a new session like their latest would be in."),
  teamSource: z.enum(["owner", "attribute", "provider"]).nullable(),
  memberships: z
    .array(z.object({ team: z.string().nullable(), source: z.enum(MEMBERSHIP_SOURCES), from: z.string().nullable() }))
    .describe("The teams that an owner or the sign-in provider put them in, oldest first."),
});
export type PersonRow = z.infer<typeof personSchema>;

const teamSchema = z
  .string()
  .trim()
  .max(MAX_TEAM_CHARS)
  .refine((name) => teamNamed(name) === name, "must be a name on one line, or null for no team");

export const personChangeSchema = z
  .object({
    email: emailSchema,
    name: nameSchema,
    role: z.enum(ROLES),
    suspended: z.boolean(),
    team: teamSchema.nullable().describe("Holds from now. A first team also takes earlier use that has no team."),
    teamFrom: filtersSchema.shape.from.unwrap().describe("An earlier time from which `team` replaces what was set."),
  })
  .partial()
  .refine(({ team, teamFrom }) => team !== undefined || !teamFrom, "teamFrom needs a team.");
export type PersonChange = z.infer<typeof personChangeSchema>;

export const invitationSchema = z.object({
  email: emailSchema,
  role: z.enum(ROLES).optional().describe("For a new person; `member` by default."),
  reset: z
    .boolean()
    .optional()
    .describe("Needed for someone who has already joined: the link replaces their password."),
});
export type Invitation = z.infer<typeof invitationSchema>;

export const shareSchema = z.object({ shared: z.boolean() });
export const sharingSchema = shareSchema.extend({ mayChange: z.boolean() });
export type Sharing = z.infer<typeof sharingSchema>;
