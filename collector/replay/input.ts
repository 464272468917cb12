import { statSync } from "node:fs";
import { isAbsolute } from "node:path";
import { attempt } from "@/lib/common/errors";
import type { EventOutcome } from "@/lib/model/api/events";
import type { JsonObject } from "@/lib/model/record";
import { checkoutRootOf } from "../git";
import type { Judgement, Result } from "./judge";

/** One thing to run the hook on. */
export interface Input {
  event: string;
  payload: JsonObject;
  /** What the hook gets as `CLAUDE_PROJECT_DIR`. */
  projectDir: string;
  at?: string;
  summary?: string;
  /** Its page on the dashboard, or its line in a test set. */
  link: string;
  /** What really became of it, or the result that a test set expects. */
  was: EventOutcome | Result;
}

export interface Run extends Judgement {
  input: Input;
  durationMs: number;
}

export interface Inputs {
  inputs: Input[];
  /** Where they are from, in words. */
  source: string;
  notices: string[];
  leftOut: { expired: number; withoutContent: number };
}

export const localProjectDir = (): string => checkoutRootOf(process.cwd()) ?? process.cwd();

export const isFolder = (path: string): boolean =>
  isAbsolute(path) && (attempt(() => statSync(path).isDirectory()) ?? false);

/** The input as if its session had run in the folder `to`. A longer name that holds `from` is another folder. */
export function movePaths(payload: JsonObject, from: string, to: string): JsonObject {
  if (from === to || from.length < 2) return payload;
  const literal = from.replace(/[^\w/]/g, "\\$&");
  const folder = new RegExp(`(?<![\\w.-])${literal}(?![\\w.-])`, "g");
  return JSON.parse(JSON.stringify(payload), (_, value) =>
    typeof value === "string" ? value.replace(folder, () => to) : value,
  );
}
