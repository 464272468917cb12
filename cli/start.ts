import { Command } from "commander";
import { startFollower } from "@/collector/follower/run-follower";
import { wakeCollector } from "@/collector/uploader/wake";
import { publicUrl } from "@/lib/server/http/site";
import { hostOption, portOption } from "./server/address-options";
import { isInteractive, openBrowser } from "./server/browser";
import { importHistory, offerToConnect } from "./server/first-start";
import { configuredLocation, describeLocation } from "./server/location";
import { type RunningServer, startServer } from "./server/start-server";
import { stopOnSignal } from "./server/stop-on-signal";

const HELP = `
Environment:
  HOOKSCOPE_HOME          where data and tokens are kept (default: ~/.hookscope)
  HOOKSCOPE_DATABASE_URL  a Postgres server, in place of the embedded database
  HOOKSCOPE_PUBLIC_URL    the address that a team uses, behind a TLS proxy

Examples:
  hookscope start --port 8080
  HOOKSCOPE_PUBLIC_URL=https://hookscope.example.com hookscope start`;

async function welcome(server: RunningServer, opensBrowser: boolean): Promise<void> {
  const { wantsImport } = await offerToConnect();
  console.log(`\nSign in, once: ${await server.signInUrl()}\nPress Ctrl-C to stop.`);
  if (opensBrowser) await openBrowser(await server.signInUrl());
  if (wantsImport) await importHistory();
}

export const startCommand = new Command("start")
  .description("run the dashboard until you stop it")
  .addOption(portOption())
  .addOption(hostOption())
  .option("--no-open", "do not open the browser")
  .addHelpText("after", HELP)
  .action(async ({ port, host, open }: { port: number; host: string; open: boolean }) => {
    if (isInteractive()) console.log("Starting Hookscope…");
    const location = configuredLocation();
    const starting = startServer({ ...location, port, host });
    stopOnSignal(async () => (await starting).stop());
    const server = await starting;
    wakeCollector();
    startFollower();
    console.log(`Hookscope is running at ${server.url}`);
    const shared = publicUrl();
    if (shared) console.log(`People reach it at ${shared.origin}`);
    console.log(`It uses ${describeLocation(location)}.`);
    if (isInteractive()) await welcome(server, open);
    else console.log("Run `hookscope open` to sign in.");
  });
