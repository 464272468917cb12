import { isDeeperThan } from "@/lib/common/nesting";
import { MAX_ID_LENGTH, MAX_NESTING } from "@/lib/model/limits";
import { isJsonObject, type RecordContext, type RecordLine, SOURCES } from "@/lib/model/record";
import { sessionFieldOf } from "@/lib/sources";
import { nameOf, objectOf } from "@/lib/sources/fields";

/** A line's own fault, which costs no other line. */
export class BadLine extends Error {}

const ISO_TIME = /^(\d{4}-\d\d-(\d\d))[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:?\d\d)$/;
/** Keeps every time, in any zone, to a year of four digits. */
const LAST_MS = Date.UTC(9999, 0);

function checkId(value: unknown, name: string): string {
  if (typeof value !== "string" || value === "") throw new BadLine(`${name} is missing, or is not a string.`);
  if (value.length > MAX_ID_LENGTH) throw new BadLine(`${name} is longer than ${MAX_ID_LENGTH} characters.`);
  if (value.includes("\0") || !value.isWellFormed()) throw new BadLine(`${name} holds a NUL or half a surrogate pair.`);
  return value;
}

function checkTime(value: unknown): string {
  const [time = "", date = "", day] = (typeof value === "string" && ISO_TIME.exec(value)) || [];
  const ms = Date.parse(time);
  // Date.parse would take 30 February for 2 March.
  if (ms >= 0 && ms < LAST_MS && new Date(date).getUTCDate() === Number(day)) return time;
  throw new BadLine("at must be an ISO time with a zone, such as 2027-01-02T09:30:00Z.");
}

function contextOf(value: unknown): RecordContext | undefined {
  if (value === undefined) return undefined;
  const { machine, user, repo, branch } = objectOf(value);
  return { machine: nameOf(machine), user: nameOf(user), repo: nameOf(repo), branch: nameOf(branch) };
}

/** Checks the envelope, and of the payload only that it names a session: unknown events and fields are kept. */
export function checkLine(value: unknown): { sessionId: string; line: RecordLine } {
  if (!isJsonObject(value)) throw new BadLine("The line is not a JSON object.");
  const id = checkId(Number.isSafeInteger(value.id) ? String(value.id) : value.id, "id");
  const at = checkTime(value.at);
  const source = SOURCES.find((known) => known === (value.source ?? "hook"));
  if (!source) throw new BadLine(`source must be one of ${SOURCES.join(", ")}.`);
  const { payload } = value;
  if (!isJsonObject(payload)) throw new BadLine("payload is missing, or is not a JSON object.");
  if (isDeeperThan(value, MAX_NESTING)) throw new BadLine(`The line is nested more than ${MAX_NESTING} levels deep.`);
  const field = sessionFieldOf(source);
  const sessionId = checkId(payload[field], `payload.${field}`);
  return { sessionId, line: { id, at, source, context: contextOf(value.context), payload } };
}
