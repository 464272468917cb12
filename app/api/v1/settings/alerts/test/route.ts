import { randomUUID } from "node:crypto";
import { ApiError, badRequest, route } from "@/lib/server/http";
import { loadAlertSettings } from "@/lib/server/watch/alerts/settings";
import { postToWebhook } from "@/lib/server/watch/alerts/webhook";

export const POST = route({ access: "owner", summary: "Send a test message to the webhook" }, async ({ db }) => {
  const { webhookUrl } = await loadAlertSettings(db);
  if (!webhookUrl) throw badRequest("No webhook is set.");
  const message = {
    id: randomUUID(),
    kind: "test" as const,
    at: new Date(),
    title: "Hookscope test",
    text: "Alerts will arrive here.",
    path: "/cost/budgets",
  };
  const failure = await postToWebhook(webhookUrl, message);
  if (failure) throw new ApiError(502, "webhook_failed", failure.reason);
});
