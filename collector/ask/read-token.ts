import { rmSync } from "node:fs";
import { type Connection, parseConnection, parseServerUrl, readTeamConnection } from "../destination";
import { readJson, writeJson } from "../files";
import { readTokenFile } from "../paths";

export interface TeamServer {
  url: string;
  allowHttp?: boolean;
}

export const HOW_TO_SAVE = "Make a read token under Settings → Tokens, and save it with `hookscope config read-token`";

export const saveReadToken = (connection: Connection) => writeJson(readTokenFile(), connection);
export const removeReadToken = () => rmSync(readTokenFile(), { force: true });

/** The server that `--url` names, or else the team's that this machine sends to. */
export function teamServer({ url, allowHttp }: Partial<TeamServer>): TeamServer | null {
  const connected = readTeamConnection();
  if (url === undefined) return connected && { url: connected.url, allowHttp: connected.allowHttp };
  return { url, allowHttp };
}

/**
 * A team's server with its read token. A saved token goes only to the server that it was saved for. The environment's
 * does not say whose it is, so it goes only to a server that was named for it, with `--url`.
 */
export function withReadToken(server: TeamServer, isNamed: boolean): Connection {
  const given = process.env.HOOKSCOPE_READ_TOKEN?.trim();
  if (given && isNamed) return parseConnection({ ...server, token: given });
  const url = parseServerUrl(server.url);
  const saved = readJson<Connection>(readTokenFile());
  if (saved?.url === url) return saved;
  throw new Error(
    [
      `Reading from ${url} needs a read token. A collector's ingest token reads nothing.`,
      saved && `The saved one is for ${saved.url}, and goes nowhere else.`,
      `${HOW_TO_SAVE}${isNamed ? " and the same --url" : ""}.`,
      given
        ? `If HOOKSCOPE_READ_TOKEN is for this server, add --url ${url}.`
        : "Or put it in HOOKSCOPE_READ_TOKEN, and name its server with --url.",
    ]
      .filter(Boolean)
      .join("\n"),
  );
}
