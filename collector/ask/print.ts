import { escapeControls } from "@/lib/common/wording";
import type { Place } from "./find-session";
import { openReader, type Reader, type ReadOptions } from "./reader";
import { type Reply, toText } from "./text";

/** Claude Code sets the variable for the commands that it runs. */
export const here = (): Place => ({
  folder: process.cwd(),
  currentSession: async () => process.env.CLAUDE_CODE_SESSION_ID,
});

/** Asks a question for a command, and prints the reply. */
export async function print<Question>(
  ask: (reader: Reader, question: Question, place: Place) => Promise<Reply>,
  options: Question & ReadOptions & { json?: boolean },
): Promise<void> {
  const { json, lines, nextCursor } = await ask(await openReader(options), options, here());
  const more = nextCursor ? `\n\nFor more, add --cursor ${toText([nextCursor])}` : "";
  console.log(options.json ? escapeControls(JSON.stringify(json, null, 2)) : toText(lines) + more);
}
