import type { JsonObject } from "@/lib/model/record";
import { HOOKS } from "../team/settings";
import type { PlannedCall } from "./call";
import { loadSkill } from "./context";
import type { Session } from "./session";
import { runWrapped } from "./user-hooks";

type Change = { path: string; source: string; before: string; after: string };

const MEAN_FILE_TOKENS = 7000;

export const tool = (
  name: string,
  input: JsonObject,
  meanMs: number,
  text: string,
  response: unknown,
): PlannedCall => ({
  name,
  input,
  meanMs,
  run: () => ({ text, response }),
});

export function bash(command: string, description: string, stdout = "", meanMs = 250): PlannedCall {
  const response = { stdout, stderr: "", interrupted: false, isImage: false };
  return tool("Bash", { command, description }, meanMs, stdout || "(Bash completed with no output)", response);
}

/** `folder` is a path from the project's root. */
export function changeFolder(session: Session, folder: string): PlannedCall {
  const target = folder ? `${session.cwd}/${folder}` : session.cwd;
  return {
    ...bash(`cd ${target}`, "Change the folder"),
    after() {
      const old_cwd = session.shellDir;
      session.shellDir = target;
      session.hook("CwdChanged", { old_cwd, new_cwd: target });
    },
  };
}

export function read({ cwd }: Session, path: string, content = ""): PlannedCall {
  const filePath = `${cwd}/${path}`;
  const lines = content.split("\n");
  const file = { filePath, content, numLines: lines.length, startLine: 1, totalLines: lines.length };
  const numbered = lines.map((line, index) => `${index + 1}\t${line}`).join("\n");
  const call = tool("Read", { file_path: filePath }, 14, numbered, { type: "text", file });
  return { ...call, unshownTokens: MEAN_FILE_TOKENS };
}

export function grep({ cwd }: Session, pattern: string, filenames: string[]): PlannedCall {
  const response = { mode: "files_with_matches", filenames, numFiles: filenames.length };
  return tool("Grep", { pattern, path: cwd }, 90, `Found ${filenames.length} files\n${filenames.join("\n")}`, response);
}

const formatted = (session: Session, call: PlannedCall): PlannedCall => ({
  ...call,
  unshownTokens: 0,
  after: (subject) => runWrapped(session, HOOKS.format, subject),
});

export function edit(session: Session, { path, source, before, after }: Change): PlannedCall {
  const filePath = `${session.cwd}/${path}`;
  const start = source.slice(0, source.indexOf(before)).split("\n").length;
  const removed = before.split("\n").map((line) => `-${line}`);
  const added = after.split("\n").map((line) => `+${line}`);
  const hunk = { oldStart: start, oldLines: removed.length, newStart: start, newLines: added.length };
  const structuredPatch = [{ ...hunk, lines: [...removed, ...added] }];
  const response = { filePath, oldString: before, newString: after, originalFile: source, structuredPatch };
  const input = { file_path: filePath, old_string: before, new_string: after, replace_all: false };
  return formatted(session, tool("Edit", input, 25, `The file ${filePath} has been updated.`, response));
}

export function write(session: Session, path: string, content: string): PlannedCall {
  const filePath = `${session.cwd}/${path}`;
  const response = { type: "create", filePath, content, structuredPatch: [], originalFile: null };
  const text = `File created successfully at: ${filePath}`;
  return formatted(session, tool("Write", { file_path: filePath, content }, 20, text, response));
}

export const mcp = (server: string, name: string, input: JsonObject, text: string): PlannedCall => ({
  ...tool(`mcp__${server}__${name}`, input, 900, text, [{ type: "text", text }]),
  server,
});

export const skill = (session: Session, name: string): PlannedCall => ({
  ...tool("Skill", { skill: name }, 30, `Launching skill: ${name}`, { success: true, commandName: name }),
  unshownTokens: 0,
  after: ({ id }) => loadSkill(session, name, { sourceToolUseID: id }),
});

export const webFetch = (url: string, prompt: string, result: string): PlannedCall =>
  tool("WebFetch", { url, prompt }, 2600, result, { url, code: 200, codeText: "OK", result });
