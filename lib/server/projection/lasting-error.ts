import { codeOf } from "@/lib/common/errors";

/** Postgres refused the data itself (classes 22, 23 and 54), or the code threw: trying again would not help. */
export function isLasting(error: unknown): boolean {
  if (error instanceof TypeError || error instanceof RangeError || error instanceof SyntaxError) return true;
  return /^(22|23|54|ERR__ERROR_FORMAT|Z_)/.test(codeOf(error) ?? "");
}
