import { route } from "@/lib/server/http";
import { scrapeMetrics } from "@/lib/server/upkeep/scrape-metrics";

export const GET = route(
  { access: "read", summary: "Prometheus metrics", produces: ["text/plain"] },
  async ({ db }) =>
    new Response(await scrapeMetrics(db), { headers: { "content-type": "text/plain; version=0.0.4; charset=utf-8" } }),
);
