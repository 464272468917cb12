import { compareText } from "@/lib/common/lists";
import type { Exact, Path } from "./routes";

export type QueryParams = Record<string, string | number | boolean | string[] | null | undefined>;

/** Leaves out the parameters that are null, undefined or empty, and repeats those that are lists. */
export function withParams(path: string, params: QueryParams = {}): string {
  const search = new URLSearchParams();
  for (const [name, value] of Object.entries(params)) {
    for (const one of [value ?? ""].flat()) if (one !== "") search.append(name, String(one));
  }
  return search.size === 0 ? path : `${path}${path.includes("?") ? "&" : "?"}${search}`;
}

/** Puts into the path the fields that it names, and gives back the others. */
export function fillPath(template: string, input: unknown): [path: string, rest: QueryParams] {
  const rest: QueryParams = Object.assign({}, input);
  const path = template.replace(/\{(\w+)\}/g, (_, name) => {
    const value = encodeURIComponent(String(rest[name]));
    delete rest[name];
    return value;
  });
  return [path, rest];
}

/** The same for every order of the fields. */
export function requestKey(template: string, input: unknown): string {
  const [path, params] = fillPath(template, input);
  return withParams(path, Object.fromEntries(Object.entries(params).sort(([a], [b]) => compareText(a, b))));
}

/** The address of a GET, such as `apiUrl("/api/v1/sessions/{id}/export", { id, format })`. */
export function apiUrl<P extends Path<"GET">, Given>(path: P, input: Exact<Given, "GET", P>): string {
  return withParams(...fillPath(path, input));
}
