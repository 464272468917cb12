import { existsSync } from "node:fs";
import { readJson, writeJson } from "../files";
import { claudeConfigDir, serviceFile } from "../paths";
import type { Address } from "./last-start";

/** What the login service runs with. It can hold a password, so it is in the home and not in the manager's file. */
export interface ServiceSettings extends Address {
  /** The package that has the server. Absent where only the collector was downloaded. */
  packageRoot?: string;
  env: Record<string, string>;
}

/** A service manager passes on nothing from the person's shell. */
const KEPT_VARIABLE =
  /^(HOOKSCOPE_(?!HOME$|DEV$|DEMO$|COLLECTOR_FILE$|READ_TOKEN$)\w+|PG[A-Z_]+|PATH|NODE_EXTRA_CA_CERTS|(HTTPS?|ALL|NO)_PROXY|(https?|all|no)_proxy)$/;

export function variablesToKeep(): Record<string, string> {
  const kept = Object.entries(process.env).filter(([name]) => KEPT_VARIABLE.test(name));
  if (process.env.CLAUDE_CONFIG_DIR) kept.push(["CLAUDE_CONFIG_DIR", claudeConfigDir()]);
  return Object.fromEntries(kept.map(([name, value = ""]) => [name, value]));
}

export const hasService = () => existsSync(serviceFile());
export const readServiceSettings = () => readJson<ServiceSettings>(serviceFile());
export const writeServiceSettings = (settings: ServiceSettings) => writeJson(serviceFile(), settings);
