import { isLoopback } from "@/lib/common/loopback";
import { readJson, readText } from "./files";
import { connectionFile, ingestTokenFile, urlFile } from "./paths";

export interface Connection {
  url: string;
  token: string;
  allowHttp?: boolean;
  /** When this machine joined. */
  sinceMs?: number;
  isFromPlugin?: boolean;
}

export type DestinationKind = "local" | "team";

/** Where records go. The local server has no connection while it is stopped. */
export interface Destination {
  kind: DestinationKind;
  connection: Connection | null;
}

export function localDestination(): Destination {
  const url = readText(urlFile());
  const token = readText(ingestTokenFile());
  // The owner chose this address on this machine, with `--host`.
  return { kind: "local", connection: url && token ? { url, token, allowHttp: true } : null };
}

/** For work on the spool that sends nothing. */
export const NO_SERVER: Destination = { kind: "team", connection: null };

export const readTeamConnection = () => readJson<Connection>(connectionFile()) ?? null;

/** Read anew each time, so that the collector follows a new token or port without a restart. */
export function readDestination(): Destination {
  const connection = readTeamConnection();
  return connection ? { kind: "team", connection } : localDestination();
}

/** Checks an address that a person typed, and gives it without a closing slash. */
export function parseServerUrl(url: string): string {
  const parsed = URL.canParse(url) ? new URL(url) : null;
  if (!parsed || !/^https?:$/.test(parsed.protocol) || parsed.username || parsed.password || parsed.search) {
    throw new Error("--url must be the server's plain address, such as https://hookscope.example.com.");
  }
  return (parsed.origin + parsed.pathname).replace(/\/+$/, "");
}

export function parseConnection({ url, token, allowHttp }: Connection): Connection {
  const connection = { url: parseServerUrl(url), token, allowHttp };
  if (!/^[!-~]+$/.test(token)) throw new Error("The token is empty, or holds spaces or other stray characters.");
  refusePlainHttp(connection);
  return connection;
}

export function refusePlainHttp({ url, allowHttp }: Connection): void {
  const parsed = new URL(url);
  if (parsed.protocol === "https:" || isLoopback(parsed) || allowHttp) return;
  throw new Error(
    `${url} is plain HTTP, so the token and your sessions would cross the network unencrypted. ` +
      "Use https, or add --allow-http if you trust the network.",
  );
}
