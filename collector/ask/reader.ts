import { type ProjectName, projectNamer } from "@/lib/display/format";
import type { Me } from "@/lib/model/api/accounts";
import type { Answer, Exact, Path } from "@/lib/model/api/routes";
import { apiUrl } from "@/lib/model/api/url";
import { isJsonObject } from "@/lib/model/record";
import type { Connection, DestinationKind } from "../destination";
import { readText } from "../files";
import { hookscopeHome, tokenFile, urlFile } from "../paths";
import { isHomeInUse } from "../service/control";
import { callServer, SendError } from "../transport/http";
import { HOW_TO_SAVE, type TeamServer, teamServer, withReadToken } from "./read-token";
import { Refusal } from "./text";

const TIMEOUT_MS = 30_000;

/** Which server is asked, and about whom. Only the command line sets these. */
export interface ReadOptions extends Partial<TeamServer> {
  local?: boolean;
  everyone?: boolean;
}

interface Server {
  kind: DestinationKind;
  connection: Connection;
}

/** A server's API as one person. It can only GET. */
export interface Reader {
  url: string;
  me: Me;
  /** The `person` filter of every list: the caller, unless `--everyone` was given. */
  person: string | undefined;
  get: ReturnType<typeof getterOn>;
  projectName: ProjectName;
}

const START = "Start it with `hookscope start --background`.";

async function chooseServer(options: ReadOptions): Promise<Server> {
  const team = !options.local && teamServer(options);
  if (team) return { kind: "team", connection: withReadToken(team, options.url !== undefined) };
  const [url, token] = [readText(urlFile()), readText(tokenFile())];
  // A killed server leaves its address behind, and whatever takes that port must not get the token.
  if (url && token && (await isHomeInUse())) return { kind: "local", connection: { url, token, allowHttp: true } };
  throw new Error(`Hookscope is not running on ${hookscopeHome()}. ${START} For a team's server, add --url.`);
}

function remedy({ status, isTokenRefused }: SendError, kind: DestinationKind): string {
  if (status === null) return kind === "local" ? START : "Check the address and the network.";
  if (!isTokenRefused) return "";
  return kind === "local" ? "Restart Hookscope, which writes its token anew." : `${HOW_TO_SAVE}.`;
}

async function request({ kind, connection }: Server, path: string): Promise<unknown> {
  const answer = await callServer(connection, { path, timeoutMs: TIMEOUT_MS }).catch((error: unknown) => {
    throw error instanceof SendError ? new Refusal(`${error.message}. ${remedy(error, kind)}`.trim()) : error;
  });
  if (isJsonObject(answer)) return answer;
  throw new Refusal(`${connection.url} does not answer as Hookscope does. Check the address.`);
}

const getterOn =
  (server: Server) =>
  <P extends Path<"GET">, Given>(path: P, input: Exact<Given, "GET", P>) =>
    request(server, apiUrl<P, Given>(path, input)) as Promise<Answer<"GET", P>>;

export async function readerOn(server: Server, everyone = false): Promise<Reader> {
  const get = getterOn(server);
  const me = await get("/api/v1/me", {});
  const { url } = server.connection;
  // Without an id, the lists would not be narrowed.
  if (!me.personId) throw new Refusal(`${url} does not say whose token this is. Check the address.`);
  // A server of 0.2.0 has no such list.
  const projects = await get("/api/v1/names", { kind: "project" }).catch(() => null);
  return { url, me, person: everyone ? undefined : me.personId, get, projectName: projectNamer(projects?.items ?? []) };
}

export const openReader = async (options: ReadOptions): Promise<Reader> =>
  readerOn(await chooseServer(options), options.everyone);
