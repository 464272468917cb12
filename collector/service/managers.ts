import { spawnSync } from "node:child_process";
import { hash } from "node:crypto";
import { homedir } from "node:os";
import { join } from "node:path";
import { launcherIn } from "../install/bin-folder";
import { binDir, defaultHome, hookscopeHome } from "../paths";

/** What starts programs at login. Each method throws with the manager's own words. */
export interface Manager {
  name: string;
  file: string;
  text: string;
  /** Throws if it cannot be reached from here. */
  probe(): void;
  isEnabled(): boolean;
  /** Reads the file anew, and starts the service. */
  enable(): void;
  start(): void;
  disable(): void;
}

const COMMAND_TIMEOUT_MS = 90_000;
/** Longer than a server takes to finish its requests and close its database. */
const STOP_SECONDS = 60;
const RESTART_SECONDS = 10;

const tryToRun = (program: string, args: string[]) =>
  spawnSync(program, args, { encoding: "utf8", timeout: COMMAND_TIMEOUT_MS });

function run(program: string, args: string[]): void {
  const { status, error, stderr } = tryToRun(program, args);
  if (status === 0) return;
  throw new Error(`\`${program} ${args.join(" ")}\` failed: ${error?.message ?? (stderr.trim() || `code ${status}`)}`);
}

/** Each home can have a service of its own. */
const serviceName = () =>
  hookscopeHome() === defaultHome() ? "hookscope" : `hookscope-${hash("sha1", hookscopeHome()).slice(0, 8)}`;

function systemd(launcher: string): Manager {
  const unit = `${serviceName()}.service`;
  const systemctl = (...args: string[]) => run("systemctl", ["--user", ...args]);
  const path = launcher.replaceAll("%", "%%");
  const argument = `"${path.replace(/["\\]/g, "\\$&").replaceAll("$", "$$$$")}"`;
  return {
    name: "systemd's user manager",
    file: join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "systemd", "user", unit),
    // Through sh, as systemd refuses a program whose path holds a quote or a backslash.
    text: `# Written by \`hookscope service install\`.
[Unit]
Description=Hookscope
ConditionPathExists=${path}

[Service]
ExecStart=/bin/sh ${argument} service run
Restart=on-failure
RestartSec=${RESTART_SECONDS}
KillMode=mixed
TimeoutStopSec=${STOP_SECONDS}

[Install]
WantedBy=default.target
`,
    probe: () => systemctl("show-environment"),
    isEnabled: () => tryToRun("systemctl", ["--user", "is-enabled", unit]).status === 0,
    enable() {
      systemctl("daemon-reload");
      systemctl("enable", unit);
      systemctl("restart", unit);
    },
    start: () => systemctl("start", unit),
    disable: () => systemctl("disable", "--now", unit),
  };
}

function launchd(launcher: string): Manager {
  const label = `local.${serviceName()}`;
  const domain = `gui/${process.getuid?.()}`;
  const target = `${domain}/${label}`;
  const file = join(homedir(), "Library", "LaunchAgents", `${label}.plist`);
  const launchctl = (...args: string[]) => run("launchctl", args);
  const isLoaded = () => tryToRun("launchctl", ["print", target]).status === 0;
  const unload = () => void (isLoaded() && launchctl("bootout", target));
  const program = launcher.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
  return {
    name: "launchd",
    file,
    text: `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>Label</key><string>${label}</string>
  <key>ProgramArguments</key>
  <array><string>${program}</string><string>service</string><string>run</string></array>
  <key>RunAtLoad</key><true/>
  <key>KeepAlive</key><dict><key>SuccessfulExit</key><false/></dict>
  <key>ThrottleInterval</key><integer>${RESTART_SECONDS}</integer>
  <key>ExitTimeOut</key><integer>${STOP_SECONDS}</integer>
</dict>
</plist>
`,
    probe: () => launchctl("print", domain),
    isEnabled: isLoaded,
    enable() {
      unload();
      launchctl("enable", target);
      launchctl("bootstrap", domain, file);
    },
    start: () => (isLoaded() ? launchctl("kickstart", target) : launchctl("bootstrap", domain, file)),
    disable: unload,
  };
}

/** Both managers start the launcher, which finds a Node and knows the home. So the file never has to change. */
export function managerFor(platform: NodeJS.Platform = process.platform): Manager {
  const launcher = launcherIn(binDir());
  if (/\p{Cc}/u.test(launcher)) throw new Error("A service cannot run from a path that holds a control character.");
  if (platform === "linux") return systemd(launcher);
  if (platform === "darwin") return launchd(launcher);
  throw new Error("A login service needs systemd or launchd, which this system lacks.");
}
