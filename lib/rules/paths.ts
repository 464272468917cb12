import { posix } from "node:path";
import type { CheckedCall } from "./rule";

/** Claude Code matches `C:\Users\dev` as `/c/Users/dev`. */
export function toPosix(path: string): string {
  const [, drive, rest = ""] = path.match(/^([A-Za-z]):([\\/].*)?$/s) ?? [];
  return drive ? `/${drive.toLowerCase()}${rest.replaceAll("\\", "/")}` : path;
}

const HOME = /^(~|\$HOME)(?=\/|$)/;
export const isFromHome = (path: string): boolean => HOME.test(path);

export function absolutePath(path: string, { cwd, homeDir }: Pick<CheckedCall, "cwd" | "homeDir">): string {
  const expanded = path.replace(HOME, () => homeDir);
  return posix.resolve("/", toPosix(cwd), toPosix(expanded));
}

/** `path` as seen from `dir`, or null when it lies outside. */
export function pathWithin(dir: string, path: string): string | null {
  const relative = posix.relative(posix.resolve("/", toPosix(dir)), path);
  return relative === ".." || relative.startsWith("../") ? null : relative;
}

/** A home folder is not deeper than this, which keeps the work small for a path of any length. */
const DEEPEST_HOME = 12;

export function foldersAbove(path: string): string[] {
  const names = path.split("/").slice(0, -1).slice(0, DEEPEST_HOME);
  return names.map((_, at) => names.slice(0, at + 1).join("/") || "/");
}

interface Known {
  cwd?: string | null;
  projectDir?: string | null;
  homeDir?: string | null;
}

/** A call's folders, from those that were recorded. The usual home folders can be read off the project's. */
export function foldersOf(known: Known): Omit<CheckedCall, "tool" | "target"> {
  const projectDir = known.projectDir || known.cwd || "/";
  const usualHome = toPosix(projectDir).match(/^(\/root|(\/[a-z])?\/(home|Users)\/[^/]+)(?=\/|$)/)?.[0];
  const homeDir = known.homeDir || usualHome || "/~";
  return { cwd: known.cwd || projectDir, projectDir, homeDir, isHomeGuessed: !known.homeDir };
}

export const looksSecret = (path: string): boolean =>
  /(^|[/.])env\b|secret|credential|password|token|private|\.(pem|key|p12|pfx|tfvars|netrc|npmrc|pgpass)$|\/id_\w+$|\/\.(ssh|aws)\b/i.test(
    path,
  );
