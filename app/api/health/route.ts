import { setTimeout as sleep } from "node:timers/promises";
import { healthSchema } from "@/lib/model/api/ingest";
import type { Db } from "@/lib/server/db";
import { route } from "@/lib/server/http";
import { databaseUnavailable } from "@/lib/server/http/api-error";
import { toApiError } from "@/lib/server/http/error-response";
import { readProgress, tryWriting } from "@/lib/server/upkeep/health";

/** For a database that is alive and serves nobody, as behind a lock that is never given up. */
const ANSWER_WITHIN_MS = 25_000;

const STALLED = {
  code: "deriving_stalled",
  message: "Records are waiting and nothing was derived for five minutes, so pages are out of date.",
};

async function answer(db: Db, request: Request) {
  const { isStalled, ...counts } = await readProgress(db, new Date(), performance.now());
  const fault = await tryWriting(db).then(
    () => (isStalled ? STALLED : null),
    (error) => toApiError(error, request),
  );
  if (!fault) return { ok: true, ...counts };
  return Response.json({ ok: false, ...counts, error: { code: fault.code, message: fault.message } }, { status: 503 });
}

export const GET = route(
  { access: "public", summary: "Whether the server works, and how much it has yet to derive.", response: healthSchema },
  ({ db, request }) => {
    const answered = new AbortController();
    const tooLate = sleep(ANSWER_WITHIN_MS, undefined, { signal: answered.signal }).then(() => {
      throw databaseUnavailable();
    });
    return Promise.race([answer(db, request), tooLate]).finally(() => answered.abort());
  },
);
