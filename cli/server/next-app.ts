import { existsSync, readFileSync } from "node:fs";
import type { IncomingMessage, RequestListener, Server } from "node:http";
import { createRequire } from "node:module";
import path from "node:path";
import { isLoopback } from "@/lib/common/loopback";
import { packagePath } from "@/lib/server/package-root";

interface Address {
  server: Server;
  hostname: string;
  port: number;
}

async function loadForDevelopment({ server, hostname, port }: Address): Promise<RequestListener> {
  const next: typeof import("next").default = createRequire(packagePath("package.json"))("next");
  const app = next({ dev: true, dir: packagePath(), httpServer: server, hostname, port });
  await app.prepare();
  return app.getRequestHandler();
}

/** A proxy on this machine says so, and passes the answer on over a network. */
function isFromThisMachine({ headers }: IncomingMessage): boolean {
  const origin = `http://${headers.host}`;
  return URL.canParse(origin) && isLoopback(origin) && !headers["x-forwarded-for"] && !headers.forwarded;
}

/** Does what the standalone build's server.js does, short of taking the port, the signals and the working folder. */
async function loadBuilt(address: Address): Promise<RequestListener> {
  const dir = packagePath("dist", "web");
  const manifest = path.join(dir, ".next", "required-server-files.json");
  if (!existsSync(manifest)) throw new Error("The dashboard is not built. Run `npm run build`.");
  const { config } = JSON.parse(readFileSync(manifest, "utf8"));
  Object.assign(process.env, { NODE_ENV: "production", __NEXT_PRIVATE_STANDALONE_CONFIG: JSON.stringify(config) });

  const load = createRequire(path.join(dir, "server.js"));
  load("next");
  // Next prints a line if it is the first to load its configuration.
  await load("next/dist/server/config").default("phase-production-server", dir);
  const next: typeof import("next/dist/server/lib/start-server") = load("next/dist/server/lib/start-server");
  const { requestHandler } = await next.getRequestHandlers({
    dir,
    isDev: false,
    onDevServerCleanup: undefined,
    ...address,
  });
  return (request, response) => {
    // Without a network in between, compressing and inflating an answer takes longer than sending it whole.
    if (isFromThisMachine(request)) request.headers["accept-encoding"] = "identity";
    return requestHandler(request, response);
  };
}

/** Next runs in this process, which saves a second Node's memory and lets it share the open database. */
export function loadNextApp(address: Address): Promise<RequestListener> {
  process.env.NEXT_TELEMETRY_DISABLED = "1";
  // The route that serves this file cannot find the package from inside its bundle.
  process.env.HOOKSCOPE_COLLECTOR_FILE = packagePath("dist", "collector.cjs");
  return process.env.HOOKSCOPE_DEV ? loadForDevelopment(address) : loadBuilt(address);
}
