import { execFileSync } from "node:child_process";
import { rmSync } from "node:fs";
import { attempt } from "@/lib/common/errors";

/** The processes whose command line holds `text`. */
export function pidsNaming(text: string): number[] {
  const lines = execFileSync("ps", ["-A", "-ww", "-o", "pid=,args="], { encoding: "utf8" }).split("\n");
  return lines.filter((line) => line.includes(text)).map((line) => Number.parseInt(line, 10));
}

/** Ends what a test has left running from its own scratch home, also an uploader that has no lease yet. */
export function endProcessesIn(home: string): void {
  for (let pids = pidsNaming(`${home}/`); pids.length > 0; pids = pidsNaming(`${home}/`)) {
    for (const pid of pids) attempt(() => process.kill(pid, "SIGKILL"));
  }
}

/** An uploader outlives its hook, and would write into the folder while that is being removed. */
export function removeScratchHome(home: string): void {
  endProcessesIn(home);
  rmSync(home, { recursive: true, force: true, maxRetries: 5 });
}
