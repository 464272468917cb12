import { accessSync, constants, existsSync, readFileSync } from "node:fs";
import { dirname, join, relative, resolve } from "node:path";
import { attempt, messageOf } from "@/lib/common/errors";
import { escapeControls } from "@/lib/common/wording";
import { isJsonObject } from "@/lib/model/record";
import { objectOf, parseObject, textOf } from "@/lib/sources/fields";
import { isWithin, writePrivate } from "../files";
import { type Input, type Inputs, isFolder, localProjectDir, movePaths, type Run } from "./input";
import { RESULT_LABELS, type Result } from "./judge";

// A test set has one case on each line: {verdict, summary, checkout, projectDir, input}.

const isResult = (value: unknown): value is Result => typeof value === "string" && Object.hasOwn(RESULT_LABELS, value);

/** A set is checked in other checkouts than the one that it was saved in. */
function projectDirHere(savedDir: string, checkout = savedDir): string {
  const here = localProjectDir();
  const moved = isWithin(checkout, savedDir) ? join(here, relative(checkout, savedDir)) : savedDir;
  return isFolder(moved) ? moved : here;
}

function parseCase(line: string, link: string): Input {
  const saved = parseObject(line);
  if (!saved) throw new Error(`${link} is not a JSON object. A test set has one on each line, as --save writes it.`);
  const { verdict, input } = saved;
  const event = textOf(objectOf(input).hook_event_name);
  if (!event || !isJsonObject(input)) throw new Error(`${link} has no "input" with a hook_event_name.`);
  if (!isResult(verdict)) throw new Error(`${link} needs a "verdict": ${Object.keys(RESULT_LABELS).join(", ")}.`);
  const savedDir = textOf(saved.projectDir) ?? localProjectDir();
  const projectDir = projectDirHere(savedDir, textOf(saved.checkout));
  const payload = movePaths(input, savedDir, projectDir);
  return { event, payload, projectDir, summary: textOf(saved.summary), link, was: verdict };
}

function readLines(file: string): string[] {
  try {
    return new TextDecoder().decode(readFileSync(file)).split("\n");
  } catch (error) {
    throw new Error(`Cannot read the test set ${file}: ${messageOf(error)}`);
  }
}

export function readTestSet(file: string): Inputs {
  const lines = readLines(file).map((text, index) => ({ text: text.trim(), link: `${file}:${index + 1}` }));
  const last = lines.at(-1);
  const isCut = last?.text.startsWith("{") && lines.length > 1 && !parseObject(last.text);
  const inputs = (isCut ? lines.slice(0, -1) : lines).flatMap(({ text, link }) => (text ? parseCase(text, link) : []));
  if (inputs.length === 0) throw new Error(`${file} holds no case, so it would check nothing.`);
  const notices = isCut ? [`${last?.link} is cut short, and is left out.`] : [];
  return { inputs, source: file, notices, leftOut: { expired: 0, withoutContent: 0 } };
}

/** Before the runs, so that they are not in vain, and so that a slip cannot replace the hook itself. */
export function checkSavePath(file: string): void {
  if (isFolder(resolve(file))) throw new Error(`${file} is a folder. Give --save a file's name.`);
  try {
    accessSync(dirname(resolve(file)), constants.W_OK);
  } catch (error) {
    throw new Error(`Cannot write the test set ${file}: ${messageOf(error)}`);
  }
  if (existsSync(file) && readLines(file).some((line) => line.trim()) && !attempt(() => readTestSet(file))) {
    throw new Error(`${file} exists and is not a test set. Give --save another name.`);
  }
}

export function writeTestSet(file: string, runs: Run[]): void {
  const checkout = localProjectDir();
  const lines = runs.map(({ result, input: { summary, projectDir, payload } }) =>
    escapeControls(JSON.stringify({ verdict: result, summary, checkout, projectDir, input: payload })),
  );
  writePrivate(file, `${lines.join("\n")}\n`);
}
