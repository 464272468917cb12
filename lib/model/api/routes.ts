import type { z } from "zod";

/** Each route's module by its path. app/api/route-types.ts fills it in, so that nothing here imports the server. */
// biome-ignore lint/suspicious/noEmptyInterface: only an interface can be filled in from elsewhere.
export interface Routes {}

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

/** The paths that take the method, and give at least `Gives`. */
export type Path<M extends Method, Gives = unknown> = {
  [P in keyof Routes]: M extends keyof Routes[P] ? (Answer<M, P> extends Gives ? P : never) : never;
}[keyof Routes];

/** A schema that the route gave to `route()`, or `Otherwise`. */
type SchemaOf<M extends Method, P extends keyof Routes, Part extends string, Otherwise> = P extends unknown
  ? Routes[P] extends Record<M, { spec: Partial<Record<Part, infer Schema>> }>
    ? [Schema] extends [undefined]
      ? Otherwise
      : Schema
    : never
  : never;

type NoFields = z.ZodType<Record<never, never>, Record<never, never>>;

type OneOrMany<Field> = Field extends (infer One)[] ? One | One[] : Field;

/** A query's schema reads text, but the caller writes numbers and booleans, and null for a field to leave out. */
type Query<Schema, In = z.input<Schema>, Out = z.output<Schema>> = {
  [K in keyof In]:
    | (unknown extends In[K] ? Out[K & keyof Out] : OneOrMany<In[K]> | Extract<Out[K & keyof Out], boolean>)
    | (undefined extends In[K] ? null : never);
};

/** The fields of the path, together with those of the query or the body. */
export type Input<M extends Method, P extends keyof Routes> = P extends unknown
  ? z.input<SchemaOf<M, P, "params", NoFields>> &
      Query<SchemaOf<M, P, "query", NoFields>> &
      z.input<SchemaOf<M, P, "body", NoFields>>
  : never;

export type Answer<M extends Method, P extends keyof Routes> = z.output<SchemaOf<M, P, "response", z.ZodVoid>>;

type KeyOfAny<Union> = Union extends unknown ? keyof Union : never;

/** Refuses a field that the route does not take. TypeScript alone lets one pass in a variable or a spread. */
export type Exact<Given, M extends Method, P extends keyof Routes> = Given &
  Input<M, P> &
  Record<Exclude<keyof Given, KeyOfAny<Input<M, P>>>, never>;
