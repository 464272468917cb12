import { Command } from "commander";
import { hookscopeHome } from "@/collector/paths";
import { isInteractive, openBrowser } from "./server/browser";
import { readLocalServer } from "./server/local-server";

const NOT_RUNNING = "Start it with `hookscope start`.";
const RUNS_ELSEWHERE = "If it runs as a service, use the service's account and HOOKSCOPE_HOME.";

async function requestSignInUrl(): Promise<string> {
  const { url, token } = readLocalServer();
  if (!url || !token) {
    throw new Error(`Hookscope is not running on ${hookscopeHome()}. ${NOT_RUNNING}\n${RUNS_ELSEWHERE}`);
  }
  const request = { method: "POST", headers: { authorization: `Bearer ${token}` } };
  const response = await fetch(`${url}/api/v1/sign-in-links`, request).catch(() => {
    throw new Error(`Nothing answers at ${url}. ${NOT_RUNNING}`);
  });
  const link: { url?: string } = response.ok ? await response.json() : {};
  if (link.url) return link.url;
  throw new Error(`The server at ${url} answered ${response.status} and gave no link. Restart \`hookscope start\`.`);
}

export const openCommand = new Command("open")
  .description("open the dashboard, signed in")
  .option("--print", "only print the link, which works once")
  .addHelpText("after", "\nExample:\n  hookscope open")
  .action(async ({ print }: { print?: boolean }) => {
    console.log(await requestSignInUrl());
    // The browser uses its link up, so it gets one of its own.
    if (!print && isInteractive()) await openBrowser(await requestSignInUrl());
  });
