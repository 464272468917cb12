import { z } from "zod";
import { badRequest } from "./api-error";
import { readBody } from "./read-body";

export function parseInput<Schema extends z.ZodType>(schema: Schema, input: unknown): z.output<Schema> {
  const result = schema.safeParse(input);
  if (result.success) return result.data;
  const problems = result.error.issues
    .slice(0, 5)
    .map(({ path, message }) => (path.length > 0 ? `${path.join(".")}: ${message}` : message));
  throw badRequest(problems.join("; "));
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
  return parseInput(schema, Object.fromEntries(entries));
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
