import type { RouteHandler } from "@/lib/server/http";
import type { Endpoint } from "@/lib/server/http/openapi";

const METHODS = ["GET", "HEAD", "POST", "PUT", "PATCH", "DELETE", "OPTIONS"];
const NO_SUCH_ROUTE = "/[...unknown]/route.ts";

/** Every handler under app/, found by the bundler so that none can be left out. */
export async function listEndpoints(): Promise<Endpoint[]> {
  const endpoints: Endpoint[] = [];
  for (const [file, load] of Object.entries(import.meta.glob("/app/**/route.{ts,tsx}"))) {
    if (file.endsWith(NO_SUCH_ROUTE)) continue;
    const exported = (await load()) as Record<string, RouteHandler | undefined>;
    const path = file.replace(/^\/app|\/\(.+?\)|\/route\.tsx?$/g, "").replace(/\[(.+?)\]/g, "{$1}");
    for (const method of METHODS) {
      const handler = exported[method];
      if (handler) endpoints.push({ method, path, handler });
    }
  }
  return endpoints;
}
