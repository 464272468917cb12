import { readFileSync } from "node:fs";
import { childrenOf } from "@/e2e/support/processes";

const MS_PER_TICK = 10;

/** Null once the process has gone. */
function readProc(pid: number | undefined, file: string): string | null {
  try {
    return readFileSync(`/proc/${pid}/${file}`, "utf8");
  } catch {
    return null;
  }
}

/** User and system time so far, with that of the children it has waited for. */
export function cpuMs(pid: number | undefined): number {
  const ticks = readProc(pid, "stat")?.split(") ").at(-1)?.split(" ").slice(11, 15);
  return ticks ? ticks.reduce((sum, each) => sum + Number(each), 0) * MS_PER_TICK : Number.NaN;
}

const statusBytes = (pid: number | undefined, field: string) =>
  Number(readProc(pid, "status")?.match(new RegExp(`^${field}:\\s+(\\d+)`, "m"))?.[1]) * 1024;

/** The most memory that the process has had resident. */
export const peakBytes = (pid: number | undefined) => statusBytes(pid, "VmHWM");

const withChildren = (read: (pid: number | undefined) => number) => (pid: number | undefined) =>
  childrenOf(pid).reduce((sum, child) => sum + read(child), read(pid));

/** Adds up peaks that need not have come at the same time, so it never flatters. */
export const peakBytesWithChildren = withChildren(peakBytes);
export const residentBytesWithChildren = withChildren((pid) => statusBytes(pid, "VmRSS"));
export const cpuMsWithChildren = withChildren(cpuMs);
