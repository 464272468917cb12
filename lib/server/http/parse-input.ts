import { z } from "zod";
import { counted, digits } from "@/lib/common/wording";
import { badRequest, InvalidInput } from "./api-error";
import { readBody } from "./read-body";

const COUNTED_IN: Record<string, [one: string, many: string]> = {
  string: ["character", "characters"],
  array: ["entry", "entries"],
};

function bound(origin: string, relation: string, limit: number | bigint): string {
  const unit = COUNTED_IN[origin];
  return unit
    ? `must have ${relation} ${counted(Number(limit), ...unit)}`
    : `must be ${relation} ${digits(Number(limit))}`;
}

/** Words that follow a field's name or label, in place of Zod's for what people mistype. A schema's own come first. */
const plainWords: z.core.$ZodErrorMap = (issue) => {
  if (issue.code === "too_big") return bound(issue.origin, issue.inclusive ? "at most" : "less than", issue.maximum);
  if (issue.code === "too_small") {
    if (issue.origin === "string" && issue.minimum === 1) return "must not be empty";
    return bound(issue.origin, issue.inclusive ? "at least" : "more than", issue.minimum);
  }
  if (issue.code === "invalid_format" && issue.format === "date") return "must be a day, such as 2027-01-02";
  if (issue.code !== "invalid_type") return undefined;
  if (issue.input === undefined) return "must be given";
  return issue.expected === "int" ? "must be a whole number" : undefined;
};

export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input, { error: plainWords });
  if (result.success) return result.data;
  throw new InvalidInput(
    result.error.issues.slice(0, 5).map(({ path, message }) => ({ field: path.join("."), message })),
  );
}

function isList(field: unknown): boolean {
  if (field instanceof z.ZodOptional || field instanceof z.ZodDefault) return isList(field.unwrap());
  return field instanceof z.ZodArray;
}

/** An empty value counts as absent. A key gives a list when it repeats or when its schema is an array. */
export function parseQuery(schema: z.ZodObject, request: Request): unknown {
  const search = new URL(request.url).searchParams;
  const entries = [...new Set(search.keys())].flatMap((key) => {
    const values = search.getAll(key).filter((value) => value !== "");
    if (values.length === 0) return [];
    return [[key, values.length > 1 || isList(schema.shape[key]) ? values : values[0]]];
  });
  const query = parseInput(schema, Object.fromEntries(entries));
  if (Date.parse(String(query.from)) > Date.parse(String(query.to))) {
    throw badRequest(`The period ends before it starts: from is ${query.from}, and to is ${query.to}.`);
  }
  return query;
}

export async function parseJsonBody(schema: z.ZodType, request: Request, maxBytes: number): Promise<unknown> {
  const text = new TextDecoder().decode(await readBody(request, maxBytes));
  let json: unknown;
  try {
    json = JSON.parse(text || "{}");
  } catch {
    throw badRequest("The body is not valid JSON.");
  }
  return parseInput(schema, json);
}
