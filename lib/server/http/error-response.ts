import { codeOf } from "@/lib/common/errors";
import type { ErrorBody } from "@/lib/model/api/error";
import { READ_ONLY_CODE } from "@/lib/server/db/error-codes";
import { log } from "@/lib/server/log";
import { ApiError, badRequest, databaseReadOnly, databaseUnavailable } from "./api-error";
import { errorPage, wantsPage } from "./error-page";
import { isOtlp, otlpStatus } from "./otlp-status";

/** Socket errors, Postgres classes 08 (connection), 53 (resources) and 57P (shutdown), an idle transaction, and Prisma's own. */
const DATABASE_AWAY_CODE =
  /^(E(CONN\w+|PIPE|TIMEDOUT|NOTFOUND|HOSTUNREACH|NETUNREACH|AI_AGAIN)|08...|53...|57P0.|25P03|P10(01|02|08|17)|P2024)$/;
/** pg gives these no code. */
const DATABASE_AWAY_MESSAGE =
  /Connection terminated|timeout exceeded when trying to connect|is not queryable|^connect ENOENT/;
/** Postgres has a code for a full disk, but none for a quota or a limit on the size of a file. */
const CANNOT_WRITE_MESSAGE = /^could not (extend|write|fsync|create)/;
const UNSTORABLE_TEXT_CODES = ["22021", "22P05"];

/** Prisma gives a Postgres error a code of its own, and keeps the original here. */
interface AdapterError {
  meta?: { driverAdapterError?: { cause?: { originalCode?: string } } };
}

const postgresCodeOf = (error: Error): string =>
  (error as AdapterError).meta?.driverAdapterError?.cause?.originalCode ?? codeOf(error) ?? "";

function isDatabaseAway(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  return (
    DATABASE_AWAY_CODE.test(postgresCodeOf(error)) ||
    DATABASE_AWAY_MESSAGE.test(error.message) ||
    CANNOT_WRITE_MESSAGE.test(error.message) ||
    isDatabaseAway(error.cause)
  );
}

export function toApiError(error: unknown, request: Request): ApiError {
  if (error instanceof ApiError) return error;
  if (error instanceof Error && UNSTORABLE_TEXT_CODES.includes(postgresCodeOf(error))) {
    return badRequest("The request holds a NUL character or half a surrogate pair.");
  }
  const where = { method: request.method, path: new URL(request.url).pathname };
  if (error instanceof Error && postgresCodeOf(error) === READ_ONLY_CODE) {
    log.warn(where, "The database is read-only");
    return databaseReadOnly();
  }
  if (isDatabaseAway(error)) {
    log.warn({ ...where, err: error }, "The database is unavailable");
    return databaseUnavailable();
  }
  log.error({ ...where, err: error }, "A request failed");
  return new ApiError(500, "internal", "The request failed. The server's log has the cause.");
}

export function errorResponse(error: unknown, request: Request): Response {
  const refusal = toApiError(error, request);
  if (wantsPage(request, refusal)) return errorPage(refusal, request);
  const { status, code, message, headers } = refusal;
  const body: ErrorBody = { error: { code, message } };
  return isOtlp(request) ? otlpStatus(request, body, { status, headers }) : Response.json(body, { status, headers });
}
