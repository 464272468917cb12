import type { Problem } from "@/lib/model/api/error";

/** A refusal that the caller should read. Any other error is logged and answered as a bare 500. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly code: string,
    message: string,
    readonly headers: Record<string, string> = {},
  ) {
    super(message);
  }
}

/** Names the fields as a program sent them. A form names them by its labels instead. */
export class InvalidInput extends ApiError {
  constructor(readonly problems: Problem[]) {
    super(
      400,
      "bad_request",
      problems.map(({ field, message }) => (field ? `${field}: ${message}` : message)).join("; "),
    );
  }
}

export const badRequest = (message: string) => new ApiError(400, "bad_request", message);
export const forbidden = (message: string) => new ApiError(403, "forbidden", message);
export const notFound = (message: string) => new ApiError(404, "not_found", message);
export const databaseUnavailable = () =>
  new ApiError(503, "database_unavailable", "The database is unavailable. Try again shortly.", { "retry-after": "5" });
export const databaseReadOnly = () =>
  new ApiError(503, "database_read_only", "The database is read-only, so nothing can be stored.", {
    "retry-after": "5",
  });
