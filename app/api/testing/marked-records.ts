import { isJsonObject, type RecordLine } from "@/lib/model/record";
import { allRecordings } from "@/lib/server/projection/testing";

/** Two words, so that a search for the first shows a leak by the second, and not by an echo of the query. */
export const SEARCH_WORD = "quokka";
export const MARKER = "wombat";
const MARK = ` ${SEARCH_WORD} ${MARKER}`;

const CONTENT_FIELDS = new Set(
  `prompt text thinking content message command description file_path filePath path pattern url query old_string
   new_string stdout stderr error reason blockingError stopReason last_assistant_message compact_summary summary
   custom_instructions title aiTitle customTitle lastPrompt toolUseResult tool_response tool_input tool_parameters
   hookErrors response`.split(/\s+/),
);
/** Where one of those fields holds a code of Claude Code's, which decides what the record means. */
const CODES = /^(\/\w+|permission_denied|Classifier unavailable|Warmup|other|clear)$/;

function mark(value: unknown, field = ""): unknown {
  if (Array.isArray(value)) return value.map((item) => mark(item, field));
  if (isJsonObject(value))
    return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, mark(inner, key)]));
  return typeof value === "string" && value && CONTENT_FIELDS.has(field) && !CODES.test(value) ? value + MARK : value;
}

export const marked = (line: RecordLine) => ({ ...line, payload: mark(line.payload) }) as RecordLine;

/** What the collector adds to a session: the settings in force, and a wrapped hook's run. */
function collectorLines({ at, payload }: RecordLine): RecordLine[] {
  const { session_id } = payload;
  const command = `guard.sh${MARK}`;
  const hooks = [{ event: "PreToolUse", type: "command", command }];
  const file = {
    layer: "user",
    path: `/${MARKER}/settings.json`,
    allow: [],
    ask: [],
    deny: ["Bash(rm:*)", `(${MARKER}`],
    hooks,
  };
  const snapshot = { homeDir: "/home/dev", projectDir: "/home/dev/shop", files: [file] };
  const run = { hook_event_name: "PreToolUse", command, exit_code: 1, duration_ms: 5, stdout: MARK, stderr: MARK };
  return [
    { id: "settings", at, source: "collector", payload: { session_id, type: "settings", snapshot } },
    { id: "run", at, source: "collector", payload: { session_id, type: "hook-run", ...run } },
  ];
}

/** An edit and a commit, in the session and at the time of this hook event. */
function changeLines({ at, payload: { session_id, cwd } }: RecordLine): RecordLine[] {
  const gitOperation = { pr: { number: 7, url: `https://example.com/shop/pull/7?${MARKER}`, action: "created" } };
  const calls = {
    Write: [
      { file_path: "/home/dev/notes", content: "Note" },
      { type: "create", content: "Note" },
    ],
    Bash: [{ command: "date > notes; git commit -am" }, { stdout: "[main 1a2b3c4] Note", gitOperation }],
  };
  return Object.entries(calls).map(([tool_name, [input, response]]) => {
    const call = { tool_name, tool_use_id: tool_name, tool_input: input, tool_response: response };
    return marked({ id: tool_name, at, payload: { session_id, cwd, hook_event_name: "PostToolUse", ...call } });
  });
}

/** Every recording from every source, with the marker in each prompt, command, path, output, title and reason. */
export function markedRecords(): RecordLine[] {
  return allRecordings().flatMap(({ hooks, transcripts, otlp }) => [
    ...[...hooks, ...transcripts, ...otlp].map(marked),
    ...hooks.slice(0, 1).flatMap(collectorLines),
    ...hooks.slice(0, 1).flatMap(changeLines),
  ]);
}
