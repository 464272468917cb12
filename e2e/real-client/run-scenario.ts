import { randomUUID } from "node:crypto";
import { mkdtempSync, realpathSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Launch } from "./drivers/driver";
import { printDriver } from "./drivers/print";
import { sdkDriver } from "./drivers/sdk";
import { terminalDriver } from "./drivers/terminal";
import { installClient } from "./install";
import { startMockApi } from "./mock-api";
import { EXIT, type Run, type Scenario } from "./scenario";
import { inputOf, Script } from "./script";
import { SessionTruth } from "./truth";
import { Stalled } from "./until";
import { clientEnvironment, prepareWorkspace } from "./workspace";

const DRIVERS = { print: printDriver, sdk: sdkDriver, terminal: terminalDriver };

export interface ScenarioOptions {
  /** A scratch HOME, usually with the collector installed. The client writes to it, so never pass your own. */
  home: string;
  /** The project's folder within `home`. */
  project?: string;
  /** More variables for the client and its hooks. */
  env?: Record<string, string>;
  clientVersion?: string;
  /** Called when a process of the client has ended. */
  afterRun?(sessionId: string): void;
}

export interface ScenarioResult {
  /** What really happened, in the order in which the sessions began. */
  sessions: SessionTruth[];
  projectDir: string;
  /** All that the client printed, or its screens in a terminal. */
  output: string;
}

/** `from` is the session whose history the run starts with: its own for a resume, another for a fork. */
async function playRun(run: Run, id: string, from: SessionTruth | undefined, launch: Omit<Launch, "args">) {
  const { script } = launch;
  const args = ["--model", run.model, "--permission-mode", run.permissionMode ?? "default"];
  if (from) args.push("--resume", from.id);
  if (from?.id !== id) args.push("--session-id", id, ...(from ? ["--fork-session"] : []));
  const session = from?.id === id ? from : new SessionTruth(id, from?.model ?? run.model, from);
  script.sessions.set(id, session);
  session.mode = run.mode;
  if (session.model !== run.model) session.switchTo(run.model, "flag");

  const driver = DRIVERS[run.mode]({ ...launch, args: [...args, ...(run.args ?? [])] });
  script.person = driver.person;
  try {
    for (const step of run.steps) {
      const startedAt = Date.now();
      script.begin(step, session);
      await driver.play(step);
      // The client writes the SDK's switch down as a command, once it is done.
      if (step.via === "sdk" && !step.blocked) session.openTurn(startedAt, inputOf(step)).status = "ok";
      // Print mode does not say when a turn is over.
      if (run.mode !== "print") session.closeBounds({ exited: false });
      if (script.awaited) script.problems.push(`the client did not get to ${script.awaited}`);
    }
    if (run.mode === "terminal") session.openTurn(Date.now(), EXIT).status = "ok";
    script.calls.abandon();
    await driver.finish();
    session.closeBounds({ exited: true });
  } finally {
    await driver.kill();
  }
}

/** Runs the real Claude Code against a mock API. Throws if the client does not do what the scenario declares. */
export async function runScenario(template: Scenario, options: ScenarioOptions): Promise<ScenarioResult> {
  const home = realpathSync(options.home);
  const cwd = join(home, options.project ?? "shop");
  const scenario: Scenario = JSON.parse(JSON.stringify(template).replaceAll("$CWD", cwd).replaceAll("$HOME", home));
  const binary = await installClient(options.clientVersion);
  prepareWorkspace(scenario, home, cwd);

  const script = new Script();
  const api = await startMockApi(script, scenario.planPercent);
  const scratchDir = mkdtempSync(join(tmpdir(), "client-"));
  const env = { ...clientEnvironment(home, scratchDir, api.url, scenario.planPercent !== undefined), ...options.env };
  const ids: Record<string, string> = {};
  let output = "";
  const log = (text: string) => {
    output += text;
  };
  try {
    for (const run of scenario.runs) {
      const name = run.session ?? "main";
      ids[name] ??= randomUUID();
      const from = script.sessions.get(ids[run.forkOf ?? name]);
      await playRun(run, ids[name], from, { binary, cwd, env, script, scratchDir, log });
      options.afterRun?.(ids[name]);
    }
  } catch (error) {
    if (!(error instanceof Stalled)) throw error;
    script.problems.push(
      `Claude Code got no further while the script awaited ${script.awaited ?? "nothing"}.`,
      error.message,
    );
  } finally {
    api.close();
    await rm(scratchDir, { recursive: true, force: true, maxRetries: 10 });
  }
  if (script.problems.length > 0) throw new Error(`${script.problems.join("\n")}\n\n${output.slice(-2000)}`);
  return { sessions: [...script.sessions.values()], projectDir: cwd, output };
}
