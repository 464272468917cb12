import pino from "pino";
import { codeOf } from "@/lib/common/errors";
import { singleton } from "./singleton";

/** SQLSTATE classes whose messages quote only the names of tables, columns and constraints. */
const QUOTES_ONLY_NAMES = /^(23|28|3D|42)\w{3}$/;

/** Errors from Postgres, Prisma and JSON.parse quote the data that they choked on, which may be a prompt. */
export function describeError(error: unknown): object {
  if (!(error instanceof Error)) return { type: typeof error };
  const code = codeOf(error);
  const [line = ""] = error.message.trim().split("\n", 1);
  return {
    type: error.name,
    code,
    message: QUOTES_ONLY_NAMES.test(code ?? "") ? line : line.replace(/"(.*")?.*/, '"…"'),
    stack: error.stack
      ?.replace(error.message, "")
      .split("\n")
      .filter((frame) => frame.startsWith("    at "))
      .join("\n"),
    cause: error.cause === undefined ? undefined : describeError(error.cause),
  };
}

function configuredLevel(): string {
  const level = process.env.HOOKSCOPE_LOG_LEVEL?.toLowerCase() || (process.stderr.isTTY ? "warn" : "info");
  if (level === "silent" || level in pino.levels.values) return level;
  throw new Error("HOOKSCOPE_LOG_LEVEL must be debug, info, warn, error or silent.");
}

/** JSON lines on stderr. Log ids, counts and `{ err }`, never payloads. */
export const log = singleton("log", () =>
  pino(
    {
      level: configuredLevel(),
      base: { pid: process.pid },
      timestamp: pino.stdTimeFunctions.isoTime,
      formatters: { level: (level) => ({ level }) },
      serializers: { err: describeError, error: describeError },
    },
    process.stderr,
  ),
);
