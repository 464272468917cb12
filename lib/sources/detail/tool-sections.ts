import { fold, holds } from "@/lib/common/text-match";
import type { DiffLine, Section } from "@/lib/model/detail";
import { diffSides, textOfLines } from "@/lib/model/diff-sides";
import { isJsonObject, type JsonObject, type RecordLine } from "@/lib/model/record";
import { reportedId } from "@/lib/model/repeated-id";
import type { Span } from "@/lib/model/span";
import { contentText, objectOf, objectsOf, textOf } from "../fields";
import { backgroundSections, isAboutTask } from "./background";
import { diffFragments, linesOfHunks, withGaps } from "./diff";
import { asText, objectSections, textSection } from "./sections";
import { type CallContent, readToolCall } from "./tool-call";

/** `shown` are the input's fields that the sections cover; the rest go in a table above them. */
type View = (input: JsonObject, call: CallContent) => { shown: string[]; sections: Section[] };

function outputText({ result, seen }: CallContent): string | undefined {
  if (seen !== undefined || result === undefined) return seen;
  const { content, file, filenames } = objectOf(result);
  const listed = Array.isArray(filenames) ? filenames.join("\n") : undefined;
  return (
    textOf(contentText(result)) ??
    textOf(contentText(content)) ??
    textOf(objectOf(file).content) ??
    listed ??
    (isJsonObject(result) && Object.keys(result).length === 0 ? undefined : asText(result))
  );
}

const shell: View = (input, call) => {
  const { stdout, stderr } = objectOf(call.result);
  const output =
    typeof stdout === "string"
      ? [...textSection("Output", "code", stdout), ...textSection("Standard error", "code", stderr)]
      : textSection("Output", "code", outputText(call));
  return { shown: ["command"], sections: [...textSection("Command", "code", input.command), ...output] };
};

const diffSection = (title: string, lines: DiffLine[]): Section[] =>
  lines.length > 0 ? [{ type: "diff", title, lines }] : [];

/** A subagent's transcript has only what the model was told. */
const changeTitle = ({ result, seen }: CallContent) => ((result ?? seen) === undefined ? "Proposed change" : "Change");

/** Claude Code's patches have spaces for tabs. */
const isWithin = (whole: string, part: string) => whole.includes(part.trim()) || holds(whole, fold(part.trim()));

/** A diff leaves out the lines that are far from any change, so a text that it does not show whole follows it. */
function changeSections(call: CallContent, lines: DiffLine[], olds: unknown[], news: unknown[]): Section[] {
  const [after = "", before = ""] = diffSides(lines).map(textOfLines);
  const whole = (title: string, shown: string, texts: unknown[]) => {
    const missing = texts.flatMap((text) => textOf(text) ?? []).filter((text) => !isWithin(shown, text));
    return textSection(title, "code", missing.join("\n\n"), { folded: true });
  };
  return [
    ...diffSection(changeTitle(call), lines),
    ...whole("Old text in full", before, olds),
    ...whole("New text in full", after, news),
  ];
}

const edit: View = (input, call) => {
  const applied = linesOfHunks(objectOf(call.result).structuredPatch);
  const edits = Array.isArray(input.edits) ? objectsOf(input.edits) : [input];
  const asked = () =>
    withGaps(
      edits.map((one) => diffFragments(textOf(one.old_string) ?? "", textOf(one.new_string ?? one.content) ?? "")),
    );
  const news = edits.map((one) => one.new_string ?? one.content);
  const olds = edits.map((one) => one.old_string);
  return {
    shown: ["old_string", "new_string", "edits", "content"],
    sections: changeSections(call, applied.length > 0 ? applied : asked(), olds, news),
  };
};

const notebookEdit: View = (input, call) => {
  const after = input.edit_mode === "delete" ? undefined : textOf(input.new_source);
  const lines = diffFragments(textOf(objectOf(call.result).old_source) ?? "", after ?? "");
  return { shown: ["new_source"], sections: changeSections(call, lines, [], [after]) };
};

const todos: View = (input) => {
  const items = objectsOf(input.todos).map((todo) => ({ text: asText(todo.content), status: asText(todo.status) }));
  return { shown: ["todos"], sections: items.length > 0 ? [{ type: "checklist", title: "To-do list", items }] : [] };
};

const prose =
  (field: string, title: string, answerTitle: string): View =>
  (input, call) => ({
    shown: [field],
    sections: [
      ...textSection(title, "markdown", input[field]),
      ...textSection(answerTitle, "markdown", textOf(contentText(objectOf(call.result).content)) ?? outputText(call)),
    ],
  });

const anyTool: View = (_input, call) => ({ shown: [], sections: textSection("Output", "code", outputText(call)) });

const VIEWS = new Map<string, View>([
  ["Bash", shell],
  ["PowerShell", shell],
  ["Edit", edit],
  ["MultiEdit", edit],
  ["Write", edit],
  ["NotebookEdit", notebookEdit],
  ["TodoWrite", todos],
  ["Agent", prose("prompt", "Task", "Report")],
  ["Task", prose("prompt", "Task", "Report")],
  ["WebFetch", prose("prompt", "Question", "Answer")],
  ["ExitPlanMode", prose("plan", "Plan", "Answer")],
]);

/** One line for each field, so that a change of order is no change. */
const inputLines = (input: JsonObject) =>
  Object.keys(input)
    .sort()
    .map((field) => `${field}: ${asText(input[field])}`)
    .join("\n");

export function toolSections(span: Span, records: RecordLine[]): Section[] {
  const call = readToolCall(
    reportedId(span.id),
    span.background ? records.filter((line) => !isAboutTask(line)) : records,
  );
  const { asked, ran } = call;
  const input = ran ?? asked ?? {};
  // What the model was told of a call that went wrong is the error, not output.
  const wentWrong = span.status === "failed" || span.status === "blocked" || span.status === "interrupted";
  const error = call.error ?? (wentWrong && !span.background ? call.seen : undefined);
  const view = VIEWS.get(span.name) ?? anyTool;
  const { shown, sections } = view(input, error === undefined && !span.background ? call : {});
  const rewrite = span.rewritten && asked && ran ? diffFragments(inputLines(asked), inputLines(ran)) : [];
  return [
    ...objectSections("Input", input, shown),
    ...diffSection("Input before and after the hook", rewrite),
    ...sections,
    ...(span.background ? backgroundSections(call.result, records, span.status === "failed") : []),
    ...textSection(span.status === "blocked" ? "What Claude was told" : "Error", "code", error, { isError: true }),
  ];
}
