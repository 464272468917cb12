import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { attempt, messageOf } from "@/lib/common/errors";
import { tryLock } from "@/lib/common/local-socket";
import { readTeamConnection } from "../destination";
import { binDir, serviceLockFile } from "../paths";
import { answerRequests, isHomeInUse } from "./control";
import { addressFlags } from "./last-start";
import { keepLogBounded, noteInLog, spawnLogged } from "./server-log";
import { packageStamp, packageToRun, programIn, refreshSpare, stampOf } from "./server-package";
import { readServiceSettings, type ServiceSettings } from "./settings";

const LOOK_EVERY_MS = 2000;
const RETRY_MS = { first: 2000, longest: 60_000 };

export type ServiceStatus = { state: "server" | "follower" | "standby" } | { state: "failed"; cause: string };

interface Plan {
  role: "server" | "follower";
  args: string[];
  env: Record<string, string>;
  packageRoot?: string;
  /** Of the program's files. */
  stamp?: string;
}

/** A machine that sends to a team needs no server of its own. */
export function planOf({ env, packageRoot, ...address }: ServiceSettings): Plan {
  const root = readTeamConnection() ? undefined : packageToRun(packageRoot);
  if (root) {
    const args = [programIn(root), "start", ...addressFlags(address)];
    return { role: "server", args, env, packageRoot: root, stamp: packageStamp(root) };
  }
  const collector = join(binDir(), "collector.cjs");
  return { role: "follower", args: [collector, "follow"], env, stamp: stampOf(collector) };
}

/** Null once the service is uninstalled, or its Node has gone. */
function currentPlan(): Plan | null {
  const settings = readServiceSettings();
  return settings && existsSync(process.execPath) ? planOf(settings) : null;
}

const pause = (ms: number, signal: AbortSignal) => sleep(ms, null, { signal }).catch(() => {});

/** A change counts once it has held still, so that an upgrade under way is left to finish. */
async function untilOutdated(plan: Plan, signal: AbortSignal): Promise<void> {
  const running = JSON.stringify(plan);
  for (let before = running; !signal.aborted; ) {
    await pause(LOOK_EVERY_MS, signal);
    const now = attempt(() => JSON.stringify(currentPlan())) ?? running;
    if (now !== running && now === before) return;
    before = now;
  }
}

/** Runs the plan until it is outdated, or else stopped. Throws the cause if it fails. */
async function carryOut(plan: Plan, stopping: AbortSignal): Promise<"outdated" | "stopped"> {
  noteInLog(`The service runs ${plan.args.join(" ")}`);
  const { child, ended } = spawnLogged(plan.args, { ...process.env, ...plan.env });
  const over = new AbortController();
  let isAskedToEnd = false;
  void untilOutdated(plan, AbortSignal.any([stopping, over.signal])).then(() => {
    isAskedToEnd = child.kill("SIGTERM");
  });
  const cause = await ended;
  over.abort();
  if (isAskedToEnd) return stopping.aborted ? "stopped" : "outdated";
  if (cause === null) return "stopped";
  throw new Error(cause);
}

/**
 * What the service manager runs. It exits 0 when it is stopped, so that the manager leaves it so, and 1 when it needs
 * the launcher to find another Node.
 */
export async function runService(): Promise<number> {
  let status: ServiceStatus = { state: "standby" };
  const stopping = new AbortController();
  const { signal } = stopping;
  for (const name of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(name, () => stopping.abort());
  if (
    !(await tryLock(
      serviceLockFile(),
      answerRequests(() => status),
    ))
  )
    return 0;
  keepLogBounded();

  for (let retryMs = RETRY_MS.first; !signal.aborted; ) {
    const startedMs = performance.now();
    try {
      const plan = currentPlan();
      if (!plan) return existsSync(process.execPath) ? 0 : 1;
      if (plan.role === "server" && (await isHomeInUse())) {
        status = { state: "standby" };
        await pause(LOOK_EVERY_MS, signal);
        continue;
      }
      status = { state: plan.role };
      const { packageRoot } = plan;
      if (packageRoot && packageRoot === readServiceSettings()?.packageRoot) attempt(() => refreshSpare(packageRoot));
      if ((await carryOut(plan, signal)) === "stopped") break;
    } catch (error) {
      status = { state: "failed", cause: messageOf(error) };
      if (performance.now() - startedMs > RETRY_MS.longest) retryMs = RETRY_MS.first;
      noteInLog(`The service tries again in ${retryMs / 1000} s. ${status.cause.split("\n", 1)}`);
      await pause(retryMs, signal);
      retryMs = Math.min(2 * retryMs, RETRY_MS.longest);
    }
  }
  return 0;
}
