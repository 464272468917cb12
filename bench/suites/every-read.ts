import { readdirSync, readFileSync } from "node:fs";
import path from "node:path";
import { apiUrl } from "@/lib/model/api/url";
import { packagePath } from "@/lib/server/package-root";
import { PANELS_SHOWN, Viewer } from "../support/browser";
import { ms, type Row } from "../support/report";
import type { Subject } from "../support/subject";
import { nodeStart } from "../support/yardsticks";

const RUNS = 5;
/** Sign-in redirects, a stream that never ends, and the answer to an unknown path. */
const UNTIMED = /^\/(api\/auth|sign-in|api\/v1\/live|(api|v1)\/\[\.\.\.unknown)\b/;

/** For the routes that cannot answer without one. */
const QUERIES: Record<string, string> = {
  "/api/v1/blocks/rule-test": "?rule=Bash(git%20push:*)",
  "/api/v1/coverage/item": "?kind=deny&text=Bash(sudo:*)",
  "/api/v1/facets": "?facet=project",
  "/api/v1/search": "?q=invoice",
  "/api/v1/tools/calls": "?key=Bash",
};

/** Read from the app's folders, so that a new route or page is timed without being listed here. */
function routesOf(fileName: string, holds: RegExp): string[] {
  const app = packagePath("app");
  return readdirSync(app, { recursive: true, encoding: "utf8" })
    .filter((file) => path.basename(file) === fileName && holds.test(readFileSync(path.join(app, file), "utf8")))
    .map((file) => path.join("/", path.dirname(file).replace(/\(\w+\)/g, "")))
    .filter((route) => !UNTIMED.test(route))
    .sort();
}

/** Fills in a route's parameters from the costliest session. */
async function createFiller(subject: Subject): Promise<(route: string) => string> {
  const [session] = (await subject.json("/api/v1/sessions?sort=cost&limit=1")).items;
  const [block] = (await subject.json(`/api/v1/blocks?session=${session.id}&limit=1`)).items;
  const [event] = (await subject.json("/api/v1/events?event=PreToolUse&limit=1")).items;
  return (route) => {
    if (route.endsWith("[eventId]"))
      return apiUrl("/api/v1/sessions/{id}/events/{eventId}", { id: event.sessionId, eventId: event.id });
    const id = route.startsWith("/blocks/") ? block.id : session.id;
    const values: Record<string, string> = { id, session: session.id, blockId: block.id, spanId: block.spanId };
    return route.replace(/\[(\w+)\]/g, (_, name) => encodeURIComponent(values[name] ?? "")) + (QUERIES[route] ?? "");
  };
}

export async function* everyRoute(subject: Subject): AsyncGenerator<Row> {
  const fill = await createFiller(subject);
  const { wall } = await nodeStart();
  for (const route of routesOf("route.ts", /\bGET\b/)) {
    yield {
      measure: `\`GET ${route}\``,
      figure: ms(await subject.readMs(fill(route), { runs: RUNS })),
      yardstick: wall,
    };
  }
}

export async function* everyPage(subject: Subject): AsyncGenerator<Row> {
  const fill = await createFiller(subject);
  const viewer = await Viewer.open(subject);
  const yardstick = await viewer.blankPage();
  for (const route of routesOf("page.tsx", /export default/)) {
    yield { measure: `Page \`${route}\``, figure: ms(await viewer.paintMs(fill(route), PANELS_SHOWN, 3)), yardstick };
  }
}
