import { readTeamConnection } from "../destination";
import { readJson, readText, writeJson } from "../files";
import { readInstalls } from "../install/installs";
import { ENDPOINT } from "../install/telemetry";
import { DEFAULT_HOST, DEFAULT_PORT, lastStartFile, urlFile } from "../paths";

export interface Address {
  port: number;
  host: string;
}

/** How this home's server was last started. It holds no secret. */
interface LastStart extends Address {
  /** The names of the variables that set it up. */
  variables: string[];
}

const SETS_UP_SERVER = /^HOOKSCOPE_(PUBLIC_URL|ALLOWED_HOSTS|TRUSTED_PROXIES|OIDC_\w+)$/;

export const addressFlags = ({ port, host }: Address) => ["--port", String(port), "--host", host];

export function rememberStart({ port, host }: Address): void {
  const variables = Object.keys(process.env).filter((name) => SETS_UP_SERVER.test(name) && process.env[name]);
  writeJson(lastStartFile(), { port, host, variables } satisfies LastStart);
}

/** Earlier versions left their port only in the address that they gave to the collector and to Claude Code. */
function earlierPort(): number | undefined {
  const endpoints = readTeamConnection() ? [] : Object.values(readInstalls()).map(({ addedEnv }) => addedEnv[ENDPOINT]);
  const url = [readText(urlFile()), ...endpoints].find((address) => address && URL.canParse(address));
  return (url && Number(new URL(url).port)) || undefined;
}

export const readLastStart = (): LastStart =>
  readJson<LastStart>(lastStartFile()) ?? { port: earlierPort() ?? DEFAULT_PORT, host: DEFAULT_HOST, variables: [] };

type Env = Record<string, string | undefined>;

/** A shell that lacks the server's variables would start it without its address or sign-in rules. */
const missingVariables = (env: Env) => readLastStart().variables.filter((name) => env[name] === undefined);
const describeMissing = (names: string[]) => `The server last ran with ${names.join(" and ")}, which is not set here.`;

export function requireLastVariables(env: Env): void {
  const missing = missingVariables(env);
  if (missing.length === 0) return;
  throw new Error(
    `${describeMissing(missing)}\nSet it as the server had it. To do without it, set it to nothing: ${missing[0]}=`,
  );
}

/** `start` sets the server up anew, so it goes ahead. */
export function warnOfMissingVariables(env: Env): void {
  const missing = missingVariables(env);
  if (missing.length === 0) return;
  console.error(`${describeMissing(missing)}\nIf you still need it, run \`hookscope stop\`, set it and start again.`);
}
