import { isJsonObject } from "@/lib/model/record";
import { hookscopeHome } from "../paths";
import type { Install } from "./installs";
import type { JsonText } from "./json-text";
import { shellPath, shellWord } from "./shell-path";

const COMMAND = ["statusLine", "command"];
const MARK = "hookscope_own=";
const WORD = String.raw`'[^']*'(?:\\''[^']*')*`;
const WRAPPED = new RegExp(`^hookscope_home=${WORD} ${MARK}(${WORD}); (.*)$`, "s");
/** The script ends in `exit 0`. Without it, their command runs as it did before. */
const TAIL =
  '[ -r "$hookscope_home/bin/status-line.sh" ] && . "$hookscope_home/bin/status-line.sh"; eval "$hookscope_own"';

/** The person's own command stays in the settings, so that nothing that happens to Hookscope's home can lose it. */
export const wrapStatusLine = (own: string): string =>
  `hookscope_home=${shellPath(hookscopeHome())} ${MARK}${shellWord(own)}; ${TAIL}`;

/** The person's own command within Hookscope's, which is "" if they had none. Undefined for any other command. */
export function unwrapStatusLine(command: unknown): string | undefined {
  const [, word, tail] = WRAPPED.exec(String(command)) ?? [];
  return tail === TAIL ? word?.slice(1, -1).replaceAll(`'\\''`, "'") : undefined;
}

/** Also true where another tool has since wrapped Hookscope's command in its own. */
export const runsOurStatusLine = (command: unknown): boolean => String(command).includes(MARK);

export const hasOurStatusLine = (json: JsonText): boolean => unwrapStatusLine(json.get(COMMAND)) !== undefined;

/** Changes the command alone, so that `padding`, `refreshInterval` and the like stay theirs. */
export function addStatusLine(json: JsonText, install: Install): void {
  const statusLine = json.get(["statusLine"]);
  if (statusLine === undefined) {
    install.ownStatusLine = undefined;
    json.append([], "statusLine", { type: "command", command: wrapStatusLine("") });
    return;
  }
  if (!isJsonObject(statusLine) || statusLine.type !== "command" || typeof statusLine.command !== "string") {
    throw new Error(
      `In Claude Code's settings, statusLine needs "type": "command" and a command. Mend it and try again.`,
    );
  }
  const own = unwrapStatusLine(statusLine.command);
  if (own === undefined && runsOurStatusLine(statusLine.command)) return;
  if (own === undefined) install.ownStatusLine = json.source(COMMAND);
  const command = wrapStatusLine(own ?? statusLine.command);
  if (command !== statusLine.command) json.replace(COMMAND, command);
}

export function removeStatusLine(json: JsonText, install: Install): void {
  const own = unwrapStatusLine(json.get(COMMAND));
  const written = install.ownStatusLine;
  if (own === undefined) return;
  install.ownStatusLine = undefined;
  if (written !== undefined && JSON.parse(written) === own) json.replaceSource(COMMAND, written);
  else if (own) json.replace(COMMAND, own);
  else json.remove(["statusLine"]);
}
