import fs from "node:fs";
import { delimiter, join } from "node:path";

/** Like the real ones, it passes on nothing of the caller's environment. */
const SCRIPT = `#!/bin/sh
echo "$*" >>"$HOME/manager/calls"
[ -e "$HOME/manager/unreachable" ] && { echo "Failed to connect to bus" >&2; exit 1; }
case "$*" in
  *" restart "* | *" start "* | bootstrap* | kickstart*)
    touch "$HOME/manager/loaded"
    env -i HOME="$HOME" PATH="$PATH" /bin/sh "$HOME/.hookscope/bin/hookscope" service run </dev/null >/dev/null 2>&1 &
    ;;
  *" disable "* | bootout*) rm -f "$HOME/manager/loaded" ;;
  *" is-enabled "* | "print gui/"*/*) [ -e "$HOME/manager/loaded" ] ;;
esac
`;

/** Puts stand-ins for `systemctl` and `launchctl` first on a scratch home's PATH. */
export function standInManager(env) {
  const folder = join(env.HOME, "manager");
  fs.mkdirSync(folder);
  for (const name of ["systemctl", "launchctl"]) fs.writeFileSync(join(folder, name), SCRIPT, { mode: 0o755 });
  env.PATH = folder + delimiter + env.PATH;
  return {
    calls: () => fs.readFileSync(join(folder, "calls"), "utf8").trim().split("\n"),
    makeUnreachable: () => fs.writeFileSync(join(folder, "unreachable"), ""),
  };
}
