import { codeOf, messageOf } from "@/lib/common/errors";

/** Socket errors, Postgres classes 08 (connection), 53 (resources) and 57P (shutdown), an idle transaction, and Prisma's own. */
const DATABASE_AWAY_CODE =
  /^(E(CONN\w+|PIPE|TIMEDOUT|NOTFOUND|HOSTUNREACH|NETUNREACH|AI_AGAIN)|08...|53...|57P0.|25P03|P10(01|02|08|17)|P2024)$/;
/** pg gives these no code. */
const DATABASE_AWAY_MESSAGE =
  /Connection terminated|timeout exceeded when trying to connect|is not queryable|^connect ENOENT/m;
/** Postgres has a code for a full disk, but none for a quota or a limit on the size of a file. */
const CANNOT_WRITE_MESSAGE = /^could not (extend|write|fsync|create)/;

export function isDatabaseAway(error: unknown): boolean {
  if (!(error instanceof Error)) return false;
  return (
    DATABASE_AWAY_CODE.test(codeOf(error) ?? "") ||
    DATABASE_AWAY_MESSAGE.test(error.message) ||
    CANNOT_WRITE_MESSAGE.test(error.message) ||
    isDatabaseAway(error.cause)
  );
}

const hasCode =
  (...codes: string[]) =>
  (error: unknown): boolean =>
    error instanceof Error && codes.includes(codeOf(error) ?? "");

/** What JSON.stringify makes is invalid to Postgres only if it holds half a surrogate pair. */
const isInvalidJson = (error: unknown) => hasCode("22P02")(error) && messageOf(error).includes("json");

export const isUnstorableText = (error: unknown): boolean => hasCode("22021", "22P05")(error) || isInvalidJson(error);

/** A write on a standby, or where `default_transaction_read_only` is on. */
export const isReadOnly = hasCode("25006");

/** A table or an index is corrupt, or its file is missing. */
export const isDamage = hasCode("XX001", "XX002", "58P01");

/** Postgres refused the data itself (classes 22, 23 and 54), or the code threw: trying again would not help. */
export function isLasting(error: unknown): boolean {
  if (error instanceof TypeError || error instanceof RangeError || error instanceof SyntaxError) return true;
  return /^(22|23|54|ERR__ERROR_FORMAT|Z_)/.test(codeOf(error) ?? "");
}
