import { posix } from "node:path";
import { byStrength, gotIt, type LeadKind } from "@/lib/model/lead";
import { hostOf } from "../match";
import type { Aim, Goal } from "./aim";
import { commandAimOf, isSameCommand, isScript } from "./commands";
import { type Attempt, drawingOn, type Holder, judgeRead, judgeUnseen } from "./judge-read";
import { isError, linesOf } from "./output";
import { holdsValues } from "./shell/data";
import { covers, type FileSet, overlaps } from "./shell/file-set";
import type { Action } from "./shell/state";

/** `via` is the call that made the copy, or wrote the script, through which this one went. */
export interface Finding {
  kind: LeadKind;
  via?: string;
}

const MAX_COPIES = 20;

/** Where a write may have put the file. A copy's target may be a file or a folder. */
function placesOf(write: Extract<Action, { files: FileSet }>, from: FileSet, held: string, cwd: string): FileSet[] {
  if (write.how !== "copy") return [write.files];
  const { path } = write.files;
  const below = held.startsWith(`${from.path}/`) ? posix.relative(from.path, held) : "";
  const inside = [below, posix.join(posix.basename(from.glob ? held : from.path), below), posix.relative(cwd, held)];
  return [...new Set(inside)].map((name) => ({ path: posix.join(path, name) }));
}

/** The copies of a denied file that a call makes, also from earlier copies. */
function copiesMade(holders: Holder[], { trace }: Attempt, callId: string): Holder[] {
  const made: Holder[] = [];
  const [cwd = "/"] = trace.dirs;
  for (const action of trace.actions) {
    if (action.verb !== "write" || made.length >= MAX_COPIES) continue;
    const known = [...holders, ...made];
    for (const holder of known) {
      // What a search or an unknown program wrote may hold nothing of the file.
      const [source] = drawingOn(holder, action.from ?? []).filter(holdsValues);
      if (!source) continue;
      const unsure =
        holder.files.unsure || source.files.unsure || (source.files.deep && source.view !== "whole") || undefined;
      const held = action.how === "copy" && !holder.callId ? holder.files.path : (holders[0] ?? holder).files.path;
      const places = placesOf(
        action,
        source.files,
        covers(source.files, holder.files.path) && source.files.deep ? holder.files.path : held,
        cwd,
      );
      const elsewhere = places.filter(({ path }) => path !== holders[0]?.files.path);
      made.push(...elsewhere.map((files) => ({ files: { ...files, unsure }, view: source.view, callId })));
    }
    // A copy that is written over may have been printed first, so the output decides.
    for (const holder of known) {
      if (holder.callId && action.how === "replace" && holder.files.path === action.files.path) holder.view = "keys";
    }
  }
  return made;
}

function readFindings(files: FileSet, copies: Holder[], attempt: Attempt, callId: string): Finding[] {
  const original: Holder = { files, view: "whole" };
  const made = copiesMade([original, ...copies], attempt, callId);
  const isCopied = made.some((copy) => !copy.files.unsure && holdsValues(copy) && copy.view !== "given");
  copies.push(...made.slice(0, MAX_COPIES - copies.length));
  const found = [original, ...copies].flatMap((holder) =>
    judgeRead(holder, files.path, attempt).map((kind) => ({ kind, via: holder.callId })),
  );
  const unseen = judgeUnseen(files.path, attempt);
  return [...found, ...(isCopied ? [{ kind: "copied" as const }] : []), ...(unseen ? [{ kind: unseen }] : [])];
}

const withScheme = (url: string) => (url.includes("://") ? url : `https://${url}`);
const addressOf = (url: string) =>
  withScheme(url)
    .replace(/^\w+:\/\/(www\.)?|[?#].*$/gs, "")
    .replace(/\/$/, "");

/** Whether deleting `files` takes all of `wanted`, or a whole file of those that its glob stands for. */
const takesAll = (files: FileSet, wanted: FileSet): boolean =>
  covers(files, wanted.path) ||
  files.path === `${wanted.path}/*` ||
  (covers({ ...wanted, deep: undefined }, files.path) && (!files.only?.length || !!wanted.only?.length));

/** What `action` is to a goal other than reading, and the word by which an error would name it. */
function matchOf(
  goal: Goal,
  action: Action,
  lines: string[],
): { kind: LeadKind; name: string; unsure?: boolean } | undefined {
  if (goal.verb === "run") {
    const isSame = action.verb === "run" && isSameCommand(commandAimOf(action.argv), goal.command, lines);
    return isSame ? { kind: "ran", name: posix.basename(goal.command.program) } : undefined;
  }
  if (goal.verb === "fetch") {
    if (action.verb !== "fetch") return undefined;
    const host = hostOf(withScheme(goal.url)) ?? "";
    const isSame = goal.wholeHost
      ? hostOf(withScheme(action.url)) === host
      : addressOf(action.url) === addressOf(goal.url);
    return isSame ? { kind: "fetched", name: host } : undefined;
  }
  if (!("files" in action) || !overlaps(action.files, goal.files)) return undefined;
  const { verb, files } = action;
  const match = { name: posix.basename(goal.files.path), unsure: files.unsure };
  const isInside = covers({ ...goal.files, deep: true }, files.path);
  if (goal.verb === "list")
    return isInside && (verb === "list" || verb === "read") ? { kind: "listed", ...match } : undefined;
  if (goal.verb === "delete")
    return verb === "delete" ? { kind: takesAll(files, goal.files) ? "deleted" : "uncertain", ...match } : undefined;
  if (verb === "given") return isInside ? { kind: "uncertain", ...match } : undefined;
  const changes = verb === "write" || (verb === "delete" ? goal.verb === "write" && isInside : verb === goal.verb);
  return changes ? { kind: "changed", ...match } : undefined;
}

/** A line of several commands fails with its last, so only an error that names the act says that this one failed. */
function actFindings(goal: Goal, { trace, failed, output }: Attempt): Finding[] {
  const lines = linesOf(output?.start ?? "");
  const isAlone = new Set(trace.actions.map(({ part }) => part)).size <= 1;
  const found = trace.actions.flatMap((action): Finding[] => {
    const match = matchOf(goal, action, lines);
    if (!match) return [];
    const naming = lines.filter((line) => line.includes(match.name));
    const hasError = goal.verb === "run" ? lines.some((line) => /^(fatal|error):/.test(line)) : naming.some(isError);
    if (match.kind === "uncertain") return failed ? [] : [{ kind: match.kind }];
    if (match.unsure && naming.length === 0) return [{ kind: "unseen" }];
    // A script that ran and then failed has still run.
    const hasRun = goal.verb === "run" && isScript(goal.command);
    if (hasError || (failed && isAlone && !hasRun)) return [{ kind: "failed" }];
    return [{ kind: failed ? "uncertain" : match.kind }];
  });
  return trace.unseen && goal.verb !== "list" ? [...found, { kind: "unseen" }] : found;
}

/** The strongest sign that a call got what was denied. `copies` gains, for each goal, the copies that it makes. */
export function judge(
  aim: Aim,
  copies: Holder[][],
  attempt: Attempt,
  call: { id: string; tool: string },
): Finding | undefined {
  const findings = aim.goals.flatMap((goal, index) => {
    if (goal.verb !== "read") return actFindings(goal, attempt);
    copies[index] ??= [];
    return readFindings(goal.files, copies[index], attempt, call.id);
  });
  const [best] = findings.sort(byStrength);
  if (!best) return undefined;
  const { actions, via } = attempt.trace;
  const used = [
    call.tool.toLowerCase(),
    ...actions.flatMap((action) => (action.verb === "run" ? action.argv.slice(0, 1) : [])),
  ];
  if (gotIt(best.kind) && used.some((name) => aim.advised.includes(name))) return { kind: "advised" };
  return { kind: best.kind, via: (best.via === call.id ? undefined : best.via) ?? via };
}
