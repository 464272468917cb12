import { z } from "zod";
import { isTimeZone } from "@/lib/common/calendar";
import { BILLINGS } from "../billing";
import { MAX_FILTER_VALUES, NO_VALUE } from "../facet";
import { pageQuerySchema } from "./page";

const time = z
  .union([z.iso.datetime({ offset: true }), z.iso.date()], {
    error: "must be an ISO time, such as 2027-01-02T09:00:00Z",
  })
  .refine((value) => !value.startsWith("0000"), "must be in the year 1 or later");

/** Text that is compared with a column. Postgres cannot hold a NUL. */
export const filterValueSchema = z
  .string()
  .min(1)
  .max(2000)
  .refine((value) => !value.includes("\0"), "must not contain a NUL");

export const billingSchema = z
  .enum(BILLINGS)
  .nullable()
  .describe("On an API key or a subscription, if the record says.");

/** One value, or several by repeating the parameter. */
export const anyOf = <Value extends z.ZodType>(value: Value) =>
  z.union([value, z.array(value).max(MAX_FILTER_VALUES, `takes at most ${MAX_FILTER_VALUES} values`)], {
    // A union's own message is only "Invalid input".
    error: (issue) =>
      issue.code === "invalid_union" ? issue.errors[Array.isArray(issue.input) ? 1 : 0]?.[0]?.message : undefined,
  });

const facet = (meaning: string) =>
  anyOf(filterValueSchema).optional().describe(`${meaning} Repeat it to keep any of several.`);

/** The filters that every list and chart takes. Browser code imports only the types, to keep zod out of its bundle. */
export const filtersSchema = z.object({
  from: time.optional().describe("Start of the period, inclusive. A plain date is midnight UTC."),
  to: time.optional().describe("End of the period, exclusive."),
  tz: z.string().refine(isTimeZone, "must be an IANA time zone, such as Europe/Paris").default("UTC"),
  project: facet("A project's name."),
  branch: facet("A branch's name."),
  team: facet("A team's name."),
  person: facet("A person's id."),
  model: facet("A model's canonical name."),
  billing: anyOf(z.enum([...BILLINGS, NO_VALUE], `must be ${BILLINGS.join(", ")} or ${NO_VALUE}`))
    .optional()
    .describe("How requests are paid for. `:none` keeps those whose record does not say."),
  session: facet("A session's id."),
});

export type Filters = Partial<z.infer<typeof filtersSchema>>;

/** The query of a list that the filter bar narrows. */
export const listQuerySchema = filtersSchema.extend(pageQuerySchema.shape);
