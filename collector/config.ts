import { isJsonObject } from "@/lib/model/record";
import { readJson, writeJson } from "./files";
import { configFile } from "./paths";

/** What a person chooses for their own machine. It can only narrow what a server's policy allows. */
export interface PrivacySettings {
  capture: "full" | "metadata";
  patterns: string[];
  exclude: string[];
}

export interface Config extends PrivacySettings {
  spoolLimitMib: number;
}

export const NO_LIMITS: PrivacySettings = { capture: "full", patterns: [], exclude: [] };
const DEFAULTS: Config = { ...NO_LIMITS, spoolLimitMib: 4096 };

const isStrings = (value: unknown) => Array.isArray(value) && value.every((item) => typeof item === "string");

function problemOf(config: Config): string | null {
  const unknown = Object.keys(config).find((key) => !(key in DEFAULTS));
  if (unknown) return `"${unknown}" is not a setting`;
  if (config.capture !== "full" && config.capture !== "metadata") return 'capture must be "full" or "metadata"';
  if (!isStrings(config.patterns) || !isStrings(config.exclude)) return "patterns and exclude must be lists of text";
  return config.spoolLimitMib > 0 ? null : "spoolLimitMib must be a positive number";
}

/** Throws on a file that it does not understand: guessing could send what its owner meant to keep. */
export function readConfig(): Config {
  const saved = readJson<unknown>(configFile()) ?? {};
  if (!isJsonObject(saved)) throw new Error(`${configFile()} must hold a JSON object.`);
  const config = { ...DEFAULTS, ...saved };
  const problem = problemOf(config);
  if (problem) throw new Error(`In ${configFile()}, ${problem}.`);
  return config;
}

export function readPrivacySettings(): PrivacySettings {
  const { capture, patterns, exclude } = readConfig();
  return { capture, patterns, exclude };
}

export const writeConfig = (config: Config) => writeJson(configFile(), config);
