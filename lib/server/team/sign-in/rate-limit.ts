import { getIP } from "better-auth/api";
import { columns, type Queryable, sql } from "@/lib/server/db";
import { ApiError } from "@/lib/server/http/api-error";
import { hashSecret } from "../secrets";

const WINDOW_SECONDS = 15 * 60;
const ATTEMPTS_PER_ACCOUNT = 10;
const ATTEMPTS_PER_ADDRESS = 200;

/** One statement counts or starts a new window, so that attempts at the same time all count. */
async function count(db: Queryable, key: string, limit: number): Promise<void> {
  const now = new Date();
  const [row] = await db.query(sql`
    INSERT INTO sign_in_attempts AS a (key, attempts, until)
    VALUES (${hashSecret(key)}, 1, ${new Date(now.getTime() + WINDOW_SECONDS * 1000)})
    ON CONFLICT (key) DO UPDATE SET
      attempts = CASE WHEN a.until > ${now} THEN a.attempts + 1 ELSE 1 END,
      until = CASE WHEN a.until > ${now} THEN a.until ELSE excluded.until END
    RETURNING ${columns("sign_in_attempts a", "attempts", "until")}`);
  if (!row || row.attempts <= limit) return;
  const secondsLeft = Math.ceil((row.until.getTime() - now.getTime()) / 1000);
  const message = `Too many attempts. Try again in ${Math.ceil(secondsLeft / 60)} min.`;
  throw new ApiError(429, "too_many_attempts", message, { "retry-after": String(secondsLeft) });
}

/** The last forwarded address is the one that a proxy, or the server itself, saw. An IPv6 host owns a whole /64. */
export function countAddressAttempt(db: Queryable, request: Request): Promise<void> {
  const last = request.headers.get("x-forwarded-for")?.split(",").at(-1)?.trim() ?? "";
  const address = getIP(new Headers({ "x-forwarded-for": last }), {}) ?? last;
  return count(db, `address ${address}`, ATTEMPTS_PER_ADDRESS);
}

/** Who is trying an account's password. Each has attempts of its own, so that a stranger cannot use up the others'. */
const GUESSERS = ["anyone", "known browser", "signed in"] as const;
type Guesser = (typeof GUESSERS)[number];

/** Holds wherever the guesses come from, and counts unknown accounts alike. */
export function countAccountAttempt(db: Queryable, email: string, guesser: Guesser): Promise<void> {
  return count(db, `account ${guesser} ${email}`, ATTEMPTS_PER_ACCOUNT);
}

export async function forgetAccountAttempts(db: Queryable, email: string, only?: Guesser): Promise<void> {
  const keys = (only ? [only] : GUESSERS).map((guesser) => hashSecret(`account ${guesser} ${email}`));
  await db.prisma.signInAttempt.deleteMany({ where: { key: { in: keys } } });
}
