import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { z } from "zod";
import { writeSetting } from "@/lib/server/settings";
import { testDb } from "@/lib/server/testing";
import { deliverAlerts, endPause } from "./deliver";
import { postToWebhook } from "./webhook";

const NOW = new Date("2027-01-04T12:00:00Z");
const alert = { id: "a1", kind: "budget", at: NOW, title: "Budget used up", text: "It is.", path: "/cost/budgets" };

/** What each service's reference says that it takes. */
const slack = z.strictObject({ text: z.string().min(1).max(40_000) });
const discord = z.strictObject({
  embeds: z
    .array(
      z.strictObject({
        title: z.string().min(1).max(256),
        description: z.string().max(4096),
        url: z.url().optional(),
        timestamp: z.iso.datetime(),
      }),
    )
    .min(1)
    .max(10),
  allowed_mentions: z.strictObject({ parse: z.tuple([]) }),
});
const textRun = z.strictObject({ type: z.literal("TextRun"), text: z.string(), weight: z.enum(["Default", "Bolder"]) });
const card = z.object({
  type: z.literal("AdaptiveCard"),
  version: z.enum(["1.2", "1.3", "1.4"]),
  body: z.array(z.strictObject({ type: z.literal("RichTextBlock"), inlines: z.array(textRun) })),
  actions: z.array(z.strictObject({ type: z.literal("Action.OpenUrl"), title: z.string(), url: z.url() })),
});
const teams = z
  .strictObject({
    type: z.literal("message"),
    attachments: z.array(
      z.object({ contentType: z.literal("application/vnd.microsoft.card.adaptive"), content: card }),
    ),
  })
  .refine((message) => Buffer.byteLength(JSON.stringify(message)) < 28_000);

function standIn(answer) {
  const bodies = [];
  vi.stubGlobal("fetch", async (_url, { body }) => {
    bodies.push(JSON.parse(body));
    return answer(bodies.at(-1));
  });
  return bodies;
}

beforeEach(() => void vi.stubEnv("HOOKSCOPE_PUBLIC_URL", "https://hookscope.example.com"));
afterEach(() => {
  vi.unstubAllGlobals();
  vi.unstubAllEnvs();
});

test.each([
  ["https://hooks.slack.com/services/T/B/x", slack],
  ["https://chat.googleapis.com/v1/spaces/a/messages?key=x", slack],
  ["https://discord.com/api/webhooks/1/x/slack", slack],
  ["https://discord.com/api/webhooks/1/x", discord],
  ["https://canary.discordapp.com/api/webhooks/1/x?thread_id=2", discord],
  ["https://acme.webhook.office.com/webhookb2/x", teams],
  ["https://prod-1.westus.logic.azure.com:443/workflows/x/triggers/manual/paths/invoke?sig=x", teams],
  ["https://default1.a2.environment.api.powerplatform.com/powerautomate/automations/direct/workflows/x", teams],
])("%s takes what it is sent, however long", async (url, schema) => {
  standIn((body) => new Response(null, { status: schema.safeParse(body).success ? 204 : 400 }));
  for (const text of ["It is.", "*😀".repeat(3000)])
    expect(await postToWebhook(url, { ...alert, title: text, text })).toBeNull();
});

test("a name is no link or mention in Discord", async () => {
  const bodies = standIn(() => new Response());
  await postToWebhook("https://discord.com/api/webhooks/1/x", { ...alert, text: "[a](b) <@1>" });
  expect(bodies[0].embeds[0].description).toBe("\\[a\\](b) \\<@1\\>");
});

test("any other address gets the alert as JSON", async () => {
  const bodies = standIn(() => new Response());
  await postToWebhook("https://discord.com.example.com/hook", alert);
  const url = "https://hookscope.example.com/cost/budgets";
  expect(bodies).toEqual([
    {
      text: `*Budget used up*\nIt is.\n<${url}|Open in Hookscope>`,
      alert: { id: "a1", kind: "budget", at: NOW.toISOString(), title: "Budget used up", text: "It is.", url },
    },
  ]);
});

test("a refusal is final, Retry-After holds for every alert, and an outage is given up after a day", async () => {
  const db = await testDb();
  await writeSetting(db, "alerts", { webhookUrl: "https://example.com/hook" });
  const data = ["1", "2", "3", "4"].map((id) => ({ ...alert, id, delivery: "pending", nextAttemptAt: NOW }));
  await db.prisma.alert.createMany({ data });
  const answers = [[404], [429, "600"], [200], [503, "Mon, 04 Jan 2027 15:00:00 GMT"], [500], [500], [500]];
  const bodies = standIn(() => {
    const [status, wait] = answers.shift();
    return new Response(null, { status, headers: wait ? { "retry-after": wait } : {} });
  });
  const at = (minutes) => new Date(NOW.getTime() + minutes * 60_000);
  async function triedAt(minutes) {
    await deliverAlerts(db, () => at(minutes));
    return bodies.splice(0).map((body) => body.alert.id);
  }
  const tried = [];
  for (const minutes of [0, 0, 9, 10, 100]) tried.push(await triedAt(minutes));
  expect(tried).toEqual([["1"], ["2"], [], ["2", "3"], []]);
  await endPause(db, at(100));
  expect([await triedAt(100), await triedAt(1500), await triedAt(1500)]).toEqual([["3"], ["3"], ["4"]]);
  const stored = await db.prisma.alert.findMany({ orderBy: { id: "asc" } });
  expect(stored.map(({ delivery }) => delivery)).toEqual(["failed", "sent", "failed", "failed"]);
});
