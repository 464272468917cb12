import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { join } from "node:path";
import { attempt } from "@/lib/common/errors";
import { isLoopback } from "@/lib/common/loopback";
import { readDestination, refusePlainHttp } from "../destination";
import { namesIn, readText, writePrivate } from "../files";
import { claudeSettingsFile, ingestTokenFile, stateDir } from "../paths";
import { identityHeaders } from "../transport/http";
import { isAlive } from "../uploader/lease";
import { readInstalls } from "./installs";
import { SettingsFile } from "./settings-file";
import { CALLER, ENDPOINT, foreignSetting, logsEndpoint, privacyObstacle } from "./telemetry";

/** cmd has no `$PPID`, so there the system is asked who started it. */
function callerPid(): number | undefined {
  if (process.platform !== "win32") return Number(process.env[CALLER]);
  const powershell = join(process.env.SystemRoot ?? "C:\\Windows", "System32/WindowsPowerShell/v1.0/powershell.exe");
  const query = `(Get-CimInstance Win32_Process -Filter ProcessId=${process.ppid}).ParentProcessId`;
  const options = { encoding: "utf8", stdio: "pipe", timeout: 10_000, windowsHide: true } as const;
  return attempt(() => Number(execFileSync(powershell, ["-NoProfile", "-NonInteractive", "-Command", query], options)));
}

/**
 * A running Claude Code takes up new settings, but goes on exporting to the address that it started with. So the
 * address at each one's first call is kept for as long as it runs.
 */
function endpointOfCaller(present: string): string {
  const pid = process.env.CLAUDE_CODE_ENTRYPOINT && callerPid();
  if (!pid) return present;
  const dir = join(stateDir(), "exporters");
  for (const name of [...namesIn(dir)])
    if (!isAlive(Number.parseInt(name, 10))) rmSync(join(dir, name), { force: true });
  const first = readText(join(dir, `${pid}`));
  if (!first) attempt(() => writePrivate(join(dir, `${pid}`), present, { fsync: false }));
  return first || present;
}

function tokenToGive(): string | undefined {
  const { path, json } = new SettingsFile(claudeSettingsFile());
  const ours = readInstalls()[path]?.addedEnv ?? {};
  const endpoint = ours[ENDPOINT];
  // Claude Code sends the same headers to every exporter that it has.
  if (!endpoint || foreignSetting(json, ours) || privacyObstacle()) return undefined;
  if (endpointOfCaller(endpoint) !== endpoint) return undefined;
  const { connection } = readDestination();
  // It also keeps them for a long time, in which a stopped local server may well be started.
  if (!connection) return isLoopback(new URL(endpoint)) ? readText(ingestTokenFile()) : undefined;
  refusePlainHttp(connection);
  return endpoint === logsEndpoint(connection.url) ? connection.token : undefined;
}

/** For Claude Code's `otelHeadersHelper`. The token is given out only while the export goes to its server alone. */
export function otelHeaders(): Record<string, string> {
  const token = attempt(tokenToGive);
  return token ? identityHeaders(token) : {};
}
