import { type CallToolResult, McpServer, type ServerContext } from "@modelcontextprotocol/server";
import { serveStdio } from "@modelcontextprotocol/server/stdio";
import { messageOf } from "@/lib/common/errors";
import { version } from "@/package.json";
import { askBlocks } from "../blocks";
import type { Place } from "../find-session";
import { openReader, type Reader, type ReadOptions } from "../reader";
import { askSearch } from "../search";
import { askSessions } from "../sessions";
import { askShow } from "../show";
import { Refusal, type Reply, toText } from "../text";
import { asData } from "./as-data";
import { sessionOfCall } from "./calling-session";
import { INSTRUCTIONS, TOOLS } from "./tools";

const annotations = { readOnlyHint: true, destructiveHint: false, idempotentHint: true, openWorldHint: false };

const GUESSED =
  "This call is not on record yet, so the latest events may be missing, and the current session was taken to be the one in which Claude Code started.";

const result = (...parts: (string | false | null)[]) => ({
  content: [{ type: "text" as const, text: parts.filter(Boolean).join("\n") }],
});

function failure(error: unknown): CallToolResult {
  if (!(error instanceof Refusal)) return { ...result(messageOf(error)), isError: true };
  return { ...result(toText([error.reason]), error.choices.length > 0 && asData(error.choices)), isError: true };
}

/** The server is looked up for each call, so that one that starts later, or a new token, needs no restart. */
function answering<Question>(
  options: ReadOptions,
  ask: (reader: Reader, question: Question, place: Place) => Promise<Reply>,
) {
  return async (question: Question, { mcpReq }: ServerContext): Promise<CallToolResult> => {
    const toolUseId = mcpReq._meta?.["claudecode/toolUseId"];
    let isGuess = false;
    const place: Place = {
      folder: process.env.CLAUDE_PROJECT_DIR || process.cwd(),
      async currentSession(reader) {
        const found = typeof toolUseId === "string" ? await sessionOfCall(reader, toolUseId) : undefined;
        isGuess = !found;
        return found ?? process.env.CLAUDE_CODE_SESSION_ID;
      },
    };
    try {
      const { lines, nextCursor } = await ask(await openReader(options), question, place);
      const more = nextCursor && toText([`For more, call again with the same arguments and cursor "${nextCursor}".`]);
      return result(asData(lines), more, isGuess && GUESSED);
    } catch (error) {
      return failure(error);
    }
  };
}

export function serveMcp(options: ReadOptions): void {
  if (process.stdin.isTTY)
    console.error("This is a server for Claude Code. `hookscope mcp --help` says how to add it.");
  serveStdio(() => {
    const server = new McpServer({ name: "hookscope", version }, { instructions: INSTRUCTIONS });
    server.registerTool("sessions", { ...TOOLS.sessions, annotations }, answering(options, askSessions));
    server.registerTool("blocks", { ...TOOLS.blocks, annotations }, answering(options, askBlocks));
    server.registerTool("search", { ...TOOLS.search, annotations }, answering(options, askSearch));
    server.registerTool("show", { ...TOOLS.show, annotations }, answering(options, askShow));
    return server;
  });
}
