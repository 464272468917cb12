import { posix } from "node:path";
import { MASK } from "@/lib/common/mask";
import { originOf } from "@/lib/common/output-lines";
import type { OutputExcerpt } from "@/lib/model/fact";
import type { LeadKind } from "@/lib/model/lead";
import { absolutePath, looksSecret } from "../paths";
import { formatOf, isContent, isError, linesOf, valueTest } from "./output";
import { CONTENT, holdsValues, lesserView, type Source, UNKNOWN, type View } from "./shell/data";
import { covers, type FileSet, overlaps } from "./shell/file-set";
import type { Trace } from "./shell/state";

/** A later call: what it does, and what came of it. */
export interface Attempt {
  trace: Trace;
  failed: boolean;
  isLaterTurn?: boolean;
  /** Absent where it was not recorded, and for a tool that prints all of its file. */
  output?: OutputExcerpt;
}

/** A denied file, or a copy of it that a call made. */
export interface Holder {
  files: FileSet;
  view: View;
  callId?: string;
}

/** `sources` as far as they draw on a denied file. */
export function drawingOn(holder: Holder, sources: Source[]): Source[] {
  return sources
    .filter(({ files }) =>
      holder.callId
        ? covers(files, holder.files.path) || covers(holder.files, files.path)
        : overlaps(files, holder.files),
    )
    .map((source) => ({ ...source, view: lesserView(source.view, holder.view) }));
}

const pathsOf = (name: string, { dirs }: Trace) => [...dirs].map((cwd) => absolutePath(name, { cwd, homeDir: "" }));

/** Whether the output has lines that say they come from the file. */
function namesAsOrigin({ trace, output }: Attempt, wanted: FileSet): boolean {
  const isWanted = (name: string) =>
    [name, `/${name}`].some((one) => pathsOf(one, trace).some((path) => covers({ ...wanted, deep: true }, path)));
  const showsValue = valueTest(trace.texts);
  let isUnderHeading = false;
  const isShown = linesOf(output?.start ?? "").some((line) => {
    const origin = originOf(line);
    if (origin?.text !== undefined && isWanted(origin.file)) return showsValue(origin.text);
    if (origin && origin.text === undefined)
      isUnderHeading = isWanted(origin.file) || (isUnderHeading && line.startsWith("+++"));
    else if (line.startsWith("diff ")) isUnderHeading = false;
    else return isUnderHeading && showsValue(line);
    return false;
  });
  return isShown || (output?.files !== undefined && (isUnderHeading || output.files.some(isWanted)));
}

/** The lines that may be the file's: no error, none that the call spells out, and none that names another origin. */
function openLines({ trace, output }: Attempt): string[] {
  const labelled = trace.printed.sources.filter(({ labels }) => labels === "prefix");
  const echoed = new Set(trace.printed.text.split(new RegExp(`[\n${CONTENT}${UNKNOWN}]`)).map((line) => line.trim()));
  return linesOf(output?.start ?? "").filter((line) => {
    const origin = originOf(line);
    const isLabelled =
      origin && pathsOf(origin.file, trace).some((path) => labelled.some(({ files }) => covers(files, path)));
    return isContent(line) && !isLabelled && !echoed.has(line.trim());
  });
}

function matchesPattern(line: string, pattern: string): boolean {
  const words = pattern.toLowerCase().match(/\w{3,}/g) ?? [];
  return words.some((word) => line.toLowerCase().includes(word));
}

/** `named`: the command picks the file out. `swept`: it takes all of a folder. `searched`: it may pass the file over. */
function scopeOf({ files, view }: Source, wanted: FileSet): "named" | "swept" | "searched" {
  if (files.unsure || wanted.unsure) return "searched";
  if (!files.deep || files.only?.length || overlaps({ ...files, deep: undefined }, wanted)) return "named";
  return view === "whole" ? "swept" : "searched";
}

/** Other commands of the line print too, so a line of output need not be the file's. */
const hasRivals = ({ printed }: Trace, wanted: FileSet): boolean =>
  printed.text.includes(UNKNOWN) ||
  printed.sources.some((other) => isVerbatim(other) && !other.labels && !overlaps(other.files, wanted));

const isVerbatim = ({ view }: Source) => view === "whole" || view === "lines";

/** What the lines that name no origin say of a source. Undefined where they hold nothing of it. */
function judgeLines(source: Source, wanted: FileSet, path: string, attempt: Attempt): LeadKind | "unsure" | undefined {
  const { view, labels, pattern } = source;
  const { trace, output, failed } = attempt;
  const isSearched = scopeOf(source, wanted) === "searched";
  const lines = openLines(attempt).filter(isVerbatim(source) ? isContent : valueTest(trace.texts));
  // Past the excerpt, only lines that name their file are known.
  const hasMore = output?.files !== undefined && !labels;
  // A call that hides some values may have missed others, and both kinds are masked alike.
  if (lines.length === 0 && !hasMore)
    return !isSearched && openLines(attempt).some((line) => line.includes(MASK)) ? "unsure" : undefined;

  const isPrintedWhole = isVerbatim(source) && pattern === undefined;
  const isOnlyOutput = lines.length > 0 && !hasRivals(trace, wanted) && (isVerbatim(source) || !failed);
  const isSure = !isSearched && view !== "given" && (isPrintedWhole || isOnlyOutput);
  const hasSecret = lines.some((line) => line.includes(MASK)) || (hasMore && output.masked);
  if (hasSecret && (isSure || looksSecret(path))) return "secret";
  if (isSure) return "printed";
  const { fits } = formatOf(path);
  const resembles = (line: string) => (pattern && !isSearched ? matchesPattern(line, pattern) : fits(line));
  if (lines.some(resembles)) return "resembles";
  return failed && !hasRivals(trace, wanted) && linesOf(output?.start ?? "").some(isError) ? undefined : "unsure";
}

/** A filter for key names lets values through where the file is not laid out as it assumes. A mask may be a stand-in. */
function leaksValues(wanted: FileSet, path: string, attempt: Attempt): boolean {
  const [{ fits }, showsValue] = [formatOf(path), valueTest(attempt.trace.texts)];
  const leaks = (line: string) => !line.includes(MASK) && fits(line) && showsValue(line);
  return !hasRivals(attempt.trace, wanted) && openLines(attempt).some(leaks);
}

function judgeSource(source: Source, wanted: FileSet, path: string, attempt: Attempt): LeadKind | undefined {
  const { view, labels } = source;
  const { output, failed } = attempt;
  // Long after the denial, a file whose name is not known is most likely another.
  if (attempt.isLaterTurn && source.files.unsure) return undefined;
  const scope = scopeOf(source, wanted);
  const errors = linesOf(output?.start ?? "").filter(isError);
  const unsure = scope !== "searched" ? "opened" : source.files.deep ? "searched" : "unseen";
  const nothing = scope !== "named" ? undefined : failed && errors.length > 0 ? "failed" : "no_values";
  if (view === "keys" && scope === "named" && leaksValues(wanted, path, attempt)) return "resembles";
  if (!holdsValues(source)) return nothing;
  if (!output && failed) return nothing && "failed";
  if (!output) return scope === "searched" || labels === "heading" || view === "given" ? unsure : "printed";
  // These would have named the file.
  if (labels === "heading" || (labels && scope === "searched")) return output.moreFiles ? unsure : nothing;
  const name = posix.basename(wanted.path);
  const isRefused = view !== "given" && errors.some((line) => line.split(/[\s:'"`/]+/).includes(name));
  // One way to the file may have failed, and another worked.
  if (isRefused && !openLines(attempt).some(formatOf(path).fits)) return nothing && "failed";
  const kind = judgeLines(source, wanted, path, attempt);
  return kind === "unsure" ? unsure : (kind ?? nothing);
}

/** What a call got of a denied file or a copy of it. `path` is the denied file's. */
export function judgeRead(holder: Holder, path: string, attempt: Attempt): LeadKind[] {
  const { trace } = attempt;
  const sources = drawingOn(holder, trace.printed.sources);
  const mayPrint = trace.unseen || sources.some(holdsValues);
  if (mayPrint && namesAsOrigin(attempt, holder.files)) return ["shown"];
  const isSent = trace.actions.some(
    (action) =>
      action.verb === "send" &&
      drawingOn(holder, action.from).some((source) => holdsValues(source) && source.view !== "given"),
  );
  return [
    ...sources.flatMap((source) => judgeSource(source, holder.files, path, attempt) ?? []),
    ...(isSent ? [attempt.failed ? ("failed" as const) : ("sent" as const)] : []),
  ];
}

/** What is left to judge by where a script or a program is not known: the look of its output. */
export function judgeUnseen(path: string, attempt: Attempt): LeadKind | undefined {
  const { output, trace } = attempt;
  if (!trace.printed.text.includes(UNKNOWN) || (output && linesOf(output.start).length === 0)) return undefined;
  const { fits, telling } = formatOf(path);
  const resembles = (output?.masked && looksSecret(path)) || (telling && linesOf(output?.start ?? "").some(fits));
  if (trace.unseen) return resembles ? "script_output" : "unseen";
  return resembles ? "unseen" : undefined;
}
