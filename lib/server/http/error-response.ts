import type { ErrorBody } from "@/lib/model/api/error";
import { isDamage, isDatabaseAway, isReadOnly, isUnstorableText } from "@/lib/server/db/failures";
import { log } from "@/lib/server/log";
import { ApiError, badRequest, databaseReadOnly, databaseUnavailable, InvalidInput } from "./api-error";
import { errorPage } from "./error-page";
import { isOtlp, otlpStatus } from "./otlp-status";

export function toApiError(error: unknown, request: Request): ApiError {
  if (error instanceof ApiError) return error;
  if (isUnstorableText(error)) {
    return badRequest("The request holds a NUL character or half a surrogate pair.");
  }
  const where = { method: request.method, path: new URL(request.url).pathname };
  if (isReadOnly(error)) {
    log.warn(where, "The database is read-only");
    return databaseReadOnly();
  }
  if (isDatabaseAway(error)) {
    log.warn({ ...where, err: error }, "The database is unavailable");
    return databaseUnavailable();
  }
  log.error({ ...where, err: error }, "A request failed");
  if (isDamage(error)) {
    return new ApiError(
      500,
      "database_damaged",
      "The database's files are damaged. Its owner should restore a backup.",
    );
  }
  return new ApiError(500, "internal", "The request failed. The server's log has the cause.");
}

const acceptsHtml = (request: Request) => request.headers.get("accept")?.includes("text/html") ?? false;

/** People open these in a browser. The rest of the API answers in JSON, whatever a program says that it accepts. */
const isSignInLink = ({ method, url }: Request) => method === "GET" && new URL(url).pathname.startsWith("/api/auth/");

/** For the address of a page. */
export function pageErrorResponse(error: unknown, request: Request): Response {
  const refusal = toApiError(error, request);
  return acceptsHtml(request) || refusal.status >= 500 ? errorPage(refusal) : errorResponse(refusal, request);
}

export function errorResponse(error: unknown, request: Request): Response {
  const refusal = toApiError(error, request);
  if (acceptsHtml(request) && isSignInLink(request)) return errorPage(refusal);
  const { status, code, message, headers } = refusal;
  const body: ErrorBody = {
    error: { code, message, ...(refusal instanceof InvalidInput && { problems: refusal.problems }) },
  };
  return isOtlp(request) ? otlpStatus(request, body, { status, headers }) : Response.json(body, { status, headers });
}
