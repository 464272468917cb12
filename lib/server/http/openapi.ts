import { z } from "zod";
import { errorSchema } from "@/lib/model/api/error";
import type { Access } from "@/lib/server/team/authorize";
import type { RouteSpec } from "./route";

interface Operation {
  method: string;
  path: string;
  spec: RouteSpec;
}

const WHO_MAY_CALL: Record<Access, string> = {
  public: "Needs no sign-in.",
  ingest: "Needs an ingest token.",
  read: "Needs a read token or a browser session.",
  self: "Needs a browser session or the server's own token.",
  owner: "Needs an owner's browser session or the server's own token. An owner's read token can GET.",
};

/** A recursive schema refers to itself from the root, which here is the whole document. */
function jsonSchema(schema: z.ZodType, io: "input" | "output", pointer: string): z.core.JSONSchema.BaseSchema {
  const { $schema: _, ...converted } = z.toJSONSchema(schema, { io, unrepresentable: "any" });
  return JSON.parse(JSON.stringify(converted), (key, value) =>
    key === "$ref" && typeof value === "string" ? pointer + value.slice(1) : value,
  );
}

function parameters(schema: z.ZodType | undefined, where: "path" | "query") {
  if (!schema) return [];
  const { properties = {}, required = [] } = jsonSchema(schema, "input", "#");
  return Object.entries(properties).map(([name, field]) => ({
    name,
    in: where,
    required: where === "path" || required.includes(name),
    schema: field,
  }));
}

function content(
  schema: z.ZodType | undefined,
  otherTypes: string[] | undefined,
  io: "input" | "output",
  pointer: string,
) {
  if (!schema && !otherTypes) return undefined;
  return {
    ...Object.fromEntries((otherTypes ?? []).map((type) => [type, {}])),
    ...(schema && {
      "application/json": { schema: jsonSchema(schema, io, `${pointer}/content/application~1json/schema`) },
    }),
  };
}

function describe({ method, path, spec }: Operation) {
  const pointer = `#/paths/${encodeURI(path.replaceAll("/", "~1"))}/${method.toLowerCase()}`;
  const body = content(spec.body, spec.consumes, "input", `${pointer}/requestBody`);
  return {
    operationId: `${method.toLowerCase()}${path.replace(/^\/api(\/v1)?/, "").replace(/\W+(\w?)/g, (_, letter) => letter.toUpperCase())}`,
    summary: spec.summary,
    description: WHO_MAY_CALL[spec.access],
    tags: [path.replace(/^(\/api)?(\/v1)?\//, "").split("/")[0]],
    security: spec.access === "public" ? [] : [{ token: [] }],
    parameters: [...parameters(spec.params, "path"), ...parameters(spec.query, "query")],
    requestBody: body && { required: true, content: body },
    responses: {
      200: {
        description: "Success",
        content: content(spec.response, spec.produces, "output", `${pointer}/responses/200`),
      },
      default: { $ref: "#/components/responses/Error" },
    },
  };
}

/** An OpenAPI 3.1 document, from the same schemas that check the requests. */
export function openApiDocument(operations: Operation[], { version, origin }: { version: string; origin: string }) {
  const paths: Record<string, Record<string, object>> = {};
  for (const operation of operations) {
    paths[operation.path] = { ...paths[operation.path], [operation.method.toLowerCase()]: describe(operation) };
  }
  return {
    openapi: "3.1.0",
    info: { title: "Hookscope", version },
    servers: [{ url: origin }],
    paths,
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
      responses: {
        Error: { description: "A refusal or failure", content: content(errorSchema, undefined, "output", "#") },
      },
    },
  };
}
