import { execFileSync } from "node:child_process";
import { statSync } from "node:fs";
import { basename, dirname, isAbsolute, join, resolve } from "node:path";
import { attempt } from "@/lib/common/errors";
import { readText } from "./files";

interface Checkout {
  root: string;
  gitDir: string;
}

const REMEMBER_MS = 60_000;
const MAX_LOCAL_HOPS = 3;
const CASELESS_HOSTS = new Set(["github.com", "gitlab.com", "bitbucket.org"]);

function findCheckout(dir: string): Checkout | null {
  const dotGit = join(dir, ".git");
  const stats = attempt(() => statSync(dotGit, { throwIfNoEntry: false }));
  if (stats?.isDirectory()) return { root: dir, gitDir: dotGit };
  const linked = stats?.isFile() && attempt(() => readText(dotGit))?.match(/^gitdir: (.+)/)?.[1];
  if (linked) return { root: dir, gitDir: resolve(dir, linked) };
  return dirname(dir) === dir ? null : findCheckout(dirname(dir));
}

function git(dir: string, ...args: string[]): string | undefined {
  // The uploader serves every session, so a GIT_DIR from the one that started it must not apply.
  const env = { ...process.env, GIT_DIR: undefined, GIT_WORK_TREE: undefined, GIT_COMMON_DIR: undefined };
  const options = { env, encoding: "utf8", timeout: 2000, stdio: "pipe", windowsHide: true } as const;
  return attempt(() => execFileSync("git", ["-C", dir, ...args], options).trim()) || undefined;
}

/** `host/owner/name` for every spelling of a remote, without its credentials. Null for a folder. */
export function repoOfRemote(remote: string): string | null {
  const match =
    remote.match(/^(?!file:)[a-z][\w+.-]*:\/\/(?:.*@)?(\[.*\]|[^/:]+)(?::\d*)?\/([^?#]*)/i) ??
    remote.match(/^(?:[^/]*@)?([^/\\:]{2,}):(?!\/\/)(.*)/);
  if (!match) return null;
  const host = (match[1] ?? "").toLowerCase().replace(/^(ssh|altssh|www)\./, "");
  const path = (match[2] ?? "").replace(/^\/+|(\.git)?\/*$/g, "");
  return `${host}/${CASELESS_HOSTS.has(host) ? path.toLowerCase() : path}`;
}

function folderName(dir: string): string {
  const common = resolve(dir, git(dir, "rev-parse", "--git-common-dir") ?? ".git");
  return basename(basename(common) === ".git" ? dirname(common) : common, ".git");
}

/** A clone of a folder is the project of that folder; a repository with no remote is named by its main checkout. */
function nameRepo(dir: string, hops = MAX_LOCAL_HOPS): string {
  const remotes = [...(git(dir, "remote", "-v") ?? "").matchAll(/^(\S+)\t(.+) \(fetch\)/gm)];
  const remote = (remotes.find(([, name]) => name === "origin") ?? remotes[0])?.[2];
  if (!remote || hops === 0) return folderName(dir);
  const isFolder = !remote.includes(":") || remote.startsWith("file://") || isAbsolute(remote);
  if (isFolder) return nameRepo(resolve(dir, remote.replace(/^file:\/\//, "")), hops - 1);
  return repoOfRemote(remote) ?? folderName(dir);
}

const known = new Map<string, { checkout: Checkout; repo: string } | null>();
let knownSince = 0;

function lookUp(cwd: string) {
  if (performance.now() - knownSince > REMEMBER_MS) {
    known.clear();
    knownSince = performance.now();
  }
  if (!known.has(cwd)) {
    const checkout = isAbsolute(cwd) ? findCheckout(cwd) : null;
    const found = checkout && (known.get(checkout.root) ?? { checkout, repo: nameRepo(checkout.root) });
    if (checkout) known.set(checkout.root, found);
    known.set(cwd, found);
  }
  return known.get(cwd);
}

export const repoOf = (cwd: string) => lookUp(cwd)?.repo;

export const checkoutRootOf = (cwd: string) => findCheckout(cwd)?.root;

/** The branch at `atMs`. Unknown if HEAD has moved since, or is detached. */
export function branchOf(cwd: string, atMs: number): string | undefined {
  const checkout = lookUp(cwd)?.checkout;
  if (!checkout) return undefined;
  const head = join(checkout.gitDir, "HEAD");
  const branch = attempt(() => Math.floor(statSync(head).mtimeMs) <= atMs && readText(head)) || "";
  const name = branch.match(/^ref: refs\/heads\/(.+)/)?.[1];
  // A repository in the reftable format keeps only a placeholder in HEAD.
  return name === ".invalid" ? git(checkout.root, "branch", "--show-current") : name;
}
