import { Command, Option } from "commander";
import { hostOption, portOption } from "@/collector/commands/address-options";
import { startFollower } from "@/collector/follower/run-follower";
import { serverLogFile } from "@/collector/paths";
import { type Address, rememberStart, warnOfMissingVariables } from "@/collector/service/last-start";
import { keepLogBounded } from "@/collector/service/server-log";
import { adoptOwnPackage } from "@/collector/service/server-package";
import { hasService } from "@/collector/service/settings";
import { serviceStatus } from "@/collector/service/start-service";
import { wakeCollector } from "@/collector/uploader/wake";
import { attempt } from "@/lib/common/errors";
import { publicUrl } from "@/lib/server/http/site";
import { startInBackground } from "./server/background";
import { isInteractive, openBrowser } from "./server/browser";
import { importHistory, offerService, offerToConnect, offerToImport } from "./server/first-start";
import { configuredLocation, describeLocation } from "./server/location";
import { requestSignInUrl } from "./server/sign-in-link";
import { stopOnSignal } from "./server/stop-on-signal";

const HELP = `
Environment:
  HOOKSCOPE_HOME          where data and tokens are kept (default: ~/.hookscope)
  HOOKSCOPE_DATABASE_URL  a Postgres server, or "embedded"; the home remembers it
  HOOKSCOPE_PUBLIC_URL    the address that a team uses, behind a TLS proxy

Examples:
  hookscope start --port 8080
  hookscope start --background
  HOOKSCOPE_PUBLIC_URL=https://hookscope.example.com hookscope start`;

interface Options extends Address {
  open: boolean;
  background?: boolean;
  detached?: boolean;
}

async function welcome(signInUrl: () => Promise<string>, { open, background }: Options): Promise<void> {
  if (!isInteractive()) return console.log("Run `hookscope open` to sign in.");
  const isNewlyConnected = await offerToConnect();
  await offerService();
  // Asked last, so that nothing stands between the yes and the import.
  const wantsImport = isNewlyConnected && (await offerToImport());
  console.log(`\nSign in, once: ${await signInUrl()}`);
  if (!background)
    console.log(
      `Press Ctrl-C to stop${hasService() ? " this server, or run `hookscope stop` to stop the service too" : ""}.`,
    );
  if (open) await openBrowser(await signInUrl());
  if (wantsImport) await importHistory();
}

async function serveInBackground(options: Options, chosen: Partial<Address>): Promise<void> {
  const { url, wasRunning } = await startInBackground(options, chosen);
  console.log(`Hookscope is ${wasRunning ? "already " : ""}running at ${url}`);
  console.log(`\`hookscope stop\` ends it.${wasRunning ? "" : ` Its log is ${serverLogFile()}.`}`);
  await welcome(requestSignInUrl, options);
}

async function serve(options: Options): Promise<void> {
  const { port, host } = options;
  if (options.detached) keepLogBounded();
  const location = configuredLocation();
  warnOfMissingVariables(process.env);
  // Loaded late, since a start in the background needs none of the server.
  const { startServer } = await import("./server/start-server");
  const starting = startServer({ ...location, port, host });
  stopOnSignal(async () => (await starting).stop());
  const server = await starting;
  attempt(() => rememberStart(options));
  wakeCollector();
  startFollower();
  console.log(`Hookscope is running at ${server.url}`);
  const shared = publicUrl();
  if (shared) console.log(`People reach it at ${shared.origin}`);
  console.log(`It uses ${describeLocation(location)}.`);
  await welcome(server.signInUrl, options);
}

export const startCommand = new Command("start")
  .description("run the dashboard until you stop it")
  .addOption(portOption())
  .addOption(hostOption())
  .option("--background", "run it apart from the terminal, and return once it answers")
  // What --background starts: its output is the log.
  .addOption(new Option("--detached").hideHelp())
  .option("--no-open", "do not open the browser")
  .addHelpText("after", HELP)
  .action(async (options: Options, command: Command) => {
    if (isInteractive()) console.log("Starting Hookscope…");
    attempt(adoptOwnPackage);
    const typed = (["port", "host"] as const).filter((name) => command.getOptionValueSource(name) === "cli");
    const chosen = Object.fromEntries(typed.map((name) => [name, options[name]]));
    // A person who types `npm start` while their service runs wants the dashboard, not a second server.
    const isServed = isInteractive() && typed.length === 0 && (await serviceStatus())?.state === "server";
    await (options.background || isServed
      ? serveInBackground({ ...options, background: true }, chosen)
      : serve(options));
  });
