import { codeOf } from "@/lib/common/errors";
import { retryAfterMs } from "@/lib/common/retry-after";
import { publicUrl } from "@/lib/server/http";
import { type Message, webhookBody } from "./webhook-formats";

export interface Failure {
  reason: string;
  /** The least wait before another try, or null if none can succeed. */
  retryAfterMs: number | null;
}

const TIMEOUT_MS = 10_000;
/** The client errors that pass: a timeout, too early, too many. */
const PASSING_REFUSALS = [408, 425, 429];

function describeFailure(error: unknown): string {
  if (error instanceof Error && error.name === "TimeoutError") return `No answer within ${TIMEOUT_MS / 1000} seconds.`;
  // The error's own message can quote the address, which is a secret.
  const code = error instanceof Error && codeOf(error.cause);
  return `Could not connect${code ? ` (${code})` : ""}.`;
}

function refusalOf({ status, headers }: Response, now: Date): Failure {
  const reason = `The webhook answered ${status}.`;
  if (status >= 400 && status < 500 && !PASSING_REFUSALS.includes(status))
    return { reason: `${reason} Check its address.`, retryAfterMs: null };
  return { reason, retryAfterMs: retryAfterMs(headers.get("retry-after"), now.getTime()) };
}

/** Posts one message, in the format of the service at the address. Gives null if it arrived. */
export async function postToWebhook(
  webhookUrl: string,
  { id, kind, at, title, text, path }: Omit<Message, "url" | "at"> & { at: Date; path: string },
  now = new Date(),
): Promise<Failure | null> {
  const site = publicUrl();
  const message = { id, kind, at: at.toISOString(), title, text, url: site ? new URL(path, site).href : null };
  try {
    const response = await fetch(webhookUrl, {
      method: "POST",
      headers: { "content-type": "application/json", "idempotency-key": id },
      body: JSON.stringify(webhookBody(webhookUrl, message)),
      redirect: "manual",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    await response.body?.cancel();
    return response.ok ? null : refusalOf(response, now);
  } catch (error) {
    return { reason: describeFailure(error), retryAfterMs: 0 };
  }
}
