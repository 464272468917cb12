import { z } from "zod";
import { NAME_KINDS } from "../names";

export const namesQuerySchema = z.object({ kind: z.enum(NAME_KINDS).default("project") });

export const knownNameSchema = z.object({
  value: z.string().describe("What filters and settings take."),
  name: z.string().nullish().describe("A person's name."),
  email: z.string().nullish(),
});

export const warningsSchema = z.array(z.string()).describe("One for each entry whose name matches nothing so far.");
