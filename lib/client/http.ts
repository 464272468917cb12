import type { ErrorBody, Problem } from "@/lib/model/api/error";
import type { Answer, Exact, Method, Path } from "@/lib/model/api/routes";
import { apiUrl, fillPath, withParams } from "@/lib/model/api/url";

/** A request that the server refused, with the code and message it gave. */
export class HttpError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
    readonly problems: Problem[] = [],
  ) {
    super(message);
  }
}

/** The same request may work later. */
export const isRetryable = (error: unknown): boolean => !(error instanceof HttpError && error.status < 500);

/** Requests from before this time carried a cookie that the page itself has given up, so their 401 is no news. */
let signedInSinceMs = 0;

/** Runs a write that replaces or ends the browser's sign-in, without the requests beside it leading to /sign-in. */
export async function changeSignIn(write: () => Promise<void>): Promise<void> {
  signedInSinceMs = Infinity;
  await write().finally(() => {
    signedInSinceMs = performance.now();
  });
}

let leaving = false;

/** A whole page load, which drops every answer that the browser has cached. A later 401 does not restart it. */
export function leaveForSignIn(next?: string): void {
  if (leaving) return;
  leaving = true;
  // Back may bring this page to life again.
  window.addEventListener("pagehide", () => {
    leaving = false;
  });
  location.assign(withParams("/sign-in", { next }));
}

async function request<T>(url: string, init: RequestInit): Promise<T> {
  const sentMs = performance.now();
  const response = await fetch(url, init);
  if (response.ok) return response.status === 204 ? (undefined as T) : response.json();
  if (response.status === 401 && sentMs >= signedInSinceMs && !location.pathname.startsWith("/sign-in")) {
    leaveForSignIn(location.pathname + location.search);
  }
  // A proxy in front of the server may answer with a page of its own.
  const body: Partial<ErrorBody> | null = await response.json().catch(() => null);
  const { code = "http_error", message = `The server answered ${response.status}.` } = body?.error ?? {};
  throw new HttpError(response.status, code, message, body?.error?.problems);
}

export function getJson<P extends Path<"GET">, Given>(path: P, input: Exact<Given, "GET", P>, signal?: AbortSignal) {
  return request<Answer<"GET", P>>(apiUrl<P, Given>(path, input), { signal });
}

/** The fields that the path does not name are the body. */
export function sendJson<M extends Exclude<Method, "GET">, P extends Path<M>, Given>(
  method: M,
  path: P,
  input: Exact<Given, M, P>,
) {
  const [url, body] = fillPath(path, input);
  const content = { headers: { "content-type": "application/json" }, body: JSON.stringify(body) };
  return request<Answer<M, P>>(url, { method, ...(Object.keys(body).length > 0 && content) });
}

export function errorMessage(error: unknown): string {
  if (error instanceof HttpError) return error.message;
  return error instanceof SyntaxError ? "The server's answer could not be read." : "Could not reach the server.";
}
