import { type ChildProcess, spawn } from "node:child_process";
import { inputOf } from "../script";
import { until } from "../until";
import type { Driver, Launch } from "./driver";

/** `claude -p PROMPT`: one prompt, and nobody to ask for a permission. */
export function printDriver({ binary, args, cwd, env, script, log }: Launch): Driver {
  let child: ChildProcess | undefined;
  let closed = false;
  return {
    async play(step) {
      if (!child) {
        const prompt = ["-p", inputOf(step), "--output-format", "json"];
        child = spawn(binary, [...prompt, ...args], { cwd, env, stdio: ["ignore", "pipe", "pipe"] });
        for (const output of [child.stdout, child.stderr]) output?.setEncoding("utf8").on("data", log);
        child.once("close", () => {
          closed = true;
        });
      }
      await until(
        () => closed || script.idle,
        () => JSON.stringify(step),
      );
    },
    finish: () =>
      until(
        () => closed,
        () => "it does not exit",
      ),
    kill: () => child?.kill("SIGKILL"),
  };
}
