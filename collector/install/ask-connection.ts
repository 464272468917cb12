import { text } from "node:stream/consumers";
import { type Connection, parseConnection } from "../destination";

export interface ConnectionOptions {
  url?: string;
  token?: string;
  allowHttp?: boolean;
}

export async function readToken(scope: "ingest" | "read"): Promise<string> {
  if (!process.stdin.isTTY) return text(process.stdin);
  const { isCancel, password } = await import("@clack/prompts");
  const answer = await password({ message: `Paste your ${scope} token` });
  if (isCancel(answer)) throw new Error("Cancelled. Nothing was changed.");
  return answer ?? "";
}

/** The team server that the options name; null for the local one. */
export async function askConnection({ url, token, allowHttp }: ConnectionOptions): Promise<Connection | null> {
  if (url === undefined && token === undefined) return null;
  if (url === undefined) throw new Error("--token needs --url. The local server needs neither.");
  if (token === undefined) throw new Error("--url needs --token. With `--token -` it is read from stdin.");
  return parseConnection({ url, token: (token === "-" ? await readToken("ingest") : token).trim(), allowHttp });
}
