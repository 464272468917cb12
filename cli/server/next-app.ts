import { existsSync } from "node:fs";
import { type IncomingMessage, type RequestListener, Server } from "node:http";
import { createRequire } from "node:module";
import path from "node:path";
import { isLoopback } from "@/lib/common/loopback";
import { packagePath } from "@/lib/server/package-root";

interface Address {
  server: Server;
  hostname: string;
  port: number;
}

/** A proxy on this machine says so, and passes the answer on over a network. */
function isFromThisMachine({ headers }: IncomingMessage): boolean {
  const origin = `http://${headers.host}`;
  return URL.canParse(origin) && isLoopback(origin) && !headers["x-forwarded-for"] && !headers.forwarded;
}

/** Next prints how long its configuration took to load, even when told to be quiet. */
async function withoutConsoleLog(run: () => Promise<void>): Promise<void> {
  const { log } = console;
  console.log = () => {};
  await run().finally(() => {
    console.log = log;
  });
}

/** Next runs in this process, which saves a second Node's memory and lets it share the open database. */
export async function loadNextApp({ server, hostname, port }: Address): Promise<RequestListener> {
  const dev = Boolean(process.env.HOOKSCOPE_DEV);
  const dir = dev ? packagePath() : packagePath("dist", "web");
  const config = path.join(dir, "next.config.mjs");
  if (!existsSync(config)) throw new Error("The dashboard is not built. Run `npm run build`.");
  Object.assign(process.env, {
    NODE_ENV: dev ? "development" : "production",
    NEXT_TELEMETRY_DISABLED: "1",
    // The route that serves this file cannot find the package from inside its bundle.
    HOOKSCOPE_COLLECTOR_FILE: packagePath("dist", "collector.cjs"),
  });

  const next: typeof import("next").default = createRequire(config)("next");
  // Next takes over a server's requests to upgrade, for hot reloading. Otherwise one that offers HTTP/2 gets no answer.
  const app = next({ dev, dir, hostname, port, httpServer: dev ? server : new Server() });
  await withoutConsoleLog(() => app.prepare());
  const handle = app.getRequestHandler();
  return (request, response) => {
    // Without a network in between, compressing and inflating an answer takes longer than sending it whole.
    if (isFromThisMachine(request)) request.headers["accept-encoding"] = "identity";
    return handle(request, response);
  };
}
