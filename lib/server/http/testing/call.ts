import type { RouteHandler } from "../route";

export interface CallOptions {
  method?: string;
  token?: string;
  params?: Record<string, string>;
  query?: Record<string, string | number | string[]>;
  /** Sent as JSON, by POST unless `method` says otherwise. */
  json?: unknown;
  body?: BodyInit;
  headers?: Record<string, string>;
  path?: string;
}

/** Calls a route handler as Next would, with no server. */
export function call(handler: RouteHandler, options: CallOptions = {}): Promise<Response> {
  const { token, params = {}, query = {}, json, path = "/", headers } = options;
  const body = json === undefined ? options.body : JSON.stringify(json);
  const url = new URL(path, "http://127.0.0.1:4747");
  for (const [key, value] of Object.entries(query)) {
    for (const one of [value].flat()) url.searchParams.append(key, String(one));
  }
  const request = new Request(url, {
    method: options.method ?? (body === undefined ? "GET" : "POST"),
    headers: {
      ...(token && { authorization: `Bearer ${token}` }),
      ...(json !== undefined && { "content-type": "application/json" }),
      ...headers,
    },
    body,
    duplex: "half",
  } as RequestInit);
  return handler(request, { params: Promise.resolve(params) });
}
