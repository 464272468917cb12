import { codeOf } from "@/lib/common/errors";
import type { Alert } from "@/lib/model/api/alerts";
import { publicUrl } from "@/lib/server/http";

const TIMEOUT_MS = 10_000;

/** Slack reads these three as links and mentions, and a project or person can be named anything. */
const asText = (text: string) => text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");

function describeFailure(error: unknown): string {
  if (error instanceof Error && error.name === "TimeoutError") return `No answer within ${TIMEOUT_MS / 1000} seconds.`;
  // The error's own message can quote the address, which is a secret.
  const code = error instanceof Error && codeOf(error.cause);
  return `Could not connect${code ? ` (${code})` : ""}.`;
}

/** Posts one message in the form of Slack's incoming webhooks. Gives the reason if it did not arrive. */
export async function postToWebhook(
  url: string,
  { id, title, text, path }: Pick<Alert, "id" | "title" | "text" | "path">,
): Promise<string | null> {
  const site = publicUrl();
  const link = site ? `\n<${new URL(path, site)}|Open in Hookscope>` : "";
  try {
    const response = await fetch(url, {
      method: "POST",
      headers: { "content-type": "application/json", "idempotency-key": id },
      body: JSON.stringify({ text: `*${asText(title)}*\n${asText(text)}${link}` }),
      redirect: "manual",
      signal: AbortSignal.timeout(TIMEOUT_MS),
    });
    await response.body?.cancel();
    return response.ok ? null : `The webhook answered ${response.status}.`;
  } catch (error) {
    return describeFailure(error);
  }
}
