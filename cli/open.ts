import { Command } from "commander";
import { readTeamConnection } from "@/collector/destination";
import { runningServerUrl } from "@/collector/service/running-server";
import { adoptOwnPackage } from "@/collector/service/server-package";
import { startAsBefore } from "./server/background";
import { isInteractive, openBrowser } from "./server/browser";
import { requestSignInUrl } from "./server/sign-in-link";

/** Gives what makes a link. A machine that sends to a team has its sessions there, so no server is started on it. */
async function findDashboard(): Promise<() => Promise<string>> {
  adoptOwnPackage();
  if (await runningServerUrl()) return requestSignInUrl;
  const team = readTeamConnection();
  if (team) {
    console.error("This machine sends to a team's server. Sign in there with your own account.");
    return async () => team.url;
  }
  console.error(`Started Hookscope at ${await startAsBefore()}. \`hookscope stop\` ends it.`);
  return requestSignInUrl;
}

export const openCommand = new Command("open")
  .description("open the dashboard, signed in, and start the server if none runs")
  .option("--print", "only print the link, which works once")
  .addHelpText("after", "\nExample:\n  hookscope open")
  .action(async ({ print }: { print?: boolean }) => {
    const newLink = await findDashboard();
    console.log(await newLink());
    // The browser uses its link up, so it gets one of its own.
    if (!print && isInteractive()) await openBrowser(await newLink());
  });
