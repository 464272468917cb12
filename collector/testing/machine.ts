import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, dirname, join } from "node:path";
import { text } from "node:stream/consumers";
import { afterAll, onTestFinished, vi } from "vitest";
import { attempt } from "@/lib/common/errors";
import { bundleCollector } from "@/scripts/bundle.mjs";
import { TOKEN } from "./fake-server";
import { removeScratchHome } from "./scratch-home";

const scratch = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), "collector-")));
export const bundle = join(scratch, "collector.cjs");
await bundleCollector(bundle);
afterAll(() => fs.rmSync(scratch, { recursive: true, force: true, maxRetries: 5 }));

/** A Claude Code on this machine must not decide which events a test installs. */
const PATH = (process.env.PATH ?? "")
  .split(delimiter)
  .filter((dir) => /^(\/usr)?\/bin$/.test(dir) || !fs.existsSync(join(dir, "claude")))
  .join(delimiter);

export const eventually = (check) => vi.waitFor(check, { timeout: 60_000, interval: 25 });

export function put(path, data) {
  fs.mkdirSync(dirname(path), { recursive: true });
  fs.writeFileSync(path, data);
  return path;
}

export const jsonl = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

async function finish(child, input) {
  child.stdin.on("error", () => {}).end(input);
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, "exit")]);
  return { code, stdout, stderr };
}

/** A developer's machine: a scratch home, whose awkward name every test has to cope with, and a clean environment. */
export function machine() {
  const home = fs.mkdtempSync(join(scratch, "Ada's $home "));
  const env = { PATH, HOME: home, USER: "ada", HOOKSCOPE_MANAGED_DIR: join(home, "managed") };
  const project = join(home, "shop");
  fs.mkdirSync(project);
  const data = (...parts) => join(home, ".hookscope", ...parts);
  const settingsFile = join(home, ".claude", "settings.json");
  const settings = () => JSON.parse(fs.readFileSync(settingsFile, "utf8"));
  const transcript = (session = "s1") => join(home, ".claude", "projects", "shop", `${session}.jsonl`);
  const start = (...args) => spawn(process.execPath, [bundle, ...args], { env, cwd: project });
  const cli = (...args) => finish(start(...args), "");
  const shell = (command, input = "") => finish(spawn("/bin/sh", ["-c", command], { env, cwd: project }), input);
  const hookCommand = () => settings().hooks.Stop.at(-1).hooks[0].command;
  const payload = ({ session_id = "s1", ...fields } = {}) => ({
    session_id,
    transcript_path: transcript(session_id),
    cwd: project,
    hook_event_name: "Stop",
    ...fields,
  });

  /** The pid in the lease, if that process is this machine's uploader. */
  function uploaderPid() {
    try {
      const pid = Number(fs.readFileSync(data("spool", "uploader.lease"), "utf8"));
      return fs.readFileSync(`/proc/${pid}/cmdline`, "utf8").includes(home) ? pid : null;
    } catch {
      return null;
    }
  }

  function killUploader() {
    const pid = uploaderPid();
    if (pid) process.kill(pid, "SIGKILL");
  }

  onTestFinished(() => removeScratchHome(home));

  return {
    ...{ home, env, project, data, settingsFile, settings, transcript, start, cli, shell, hookCommand, payload },
    ...{ uploaderPid, killUploader },
    pipe: (input, ...args) => finish(start(...args), input),
    connect: (server, ...args) => cli("install", "--url", server.url, "--token", server.tokens[0], ...args),
    /** As `hookscope start` leaves them. */
    runLocally(server) {
      put(data("ingest-token"), TOKEN);
      put(data("url"), server.url);
    },
    fire: (fields) => shell(hookCommand(), JSON.stringify(payload(fields))),
    /** Leaves an event as a hook would, without starting the uploader. */
    leave: (name, fields) => put(data("spool", "inbox", name), JSON.stringify(payload(fields))),
    /** All that the spool holds. */
    spooled: () =>
      fs
        .readdirSync(data("spool"), { recursive: true, withFileTypes: true })
        .filter((entry) => entry.isFile())
        .map((entry) => attempt(() => fs.readFileSync(join(entry.parentPath, entry.name), "utf8")))
        .join("\n"),
    inbox: () => fs.readdirSync(data("spool", "inbox")),
    row: (uuid, fields = {}) => ({
      type: "user",
      uuid,
      sessionId: "s1",
      cwd: project,
      timestamp: new Date().toISOString(),
      message: { role: "user", content: `Text of ${uuid}` },
      ...fields,
    }),
  };
}
