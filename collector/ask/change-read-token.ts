import { printable } from "@/lib/common/wording";
import { parseConnection } from "../destination";
import { readToken } from "../install/ask-connection";
import { readTokenFile } from "../paths";
import { removeReadToken, saveReadToken, type TeamServer, teamServer } from "./read-token";
import { readerOn } from "./reader";

/** Saves a read token once its server has accepted it, or removes the saved one. */
export async function changeReadToken(options: Partial<TeamServer> & { remove?: boolean }): Promise<void> {
  if (options.remove) {
    removeReadToken();
    return console.log("No read token is saved now. To make it useless, revoke it under Settings → Tokens.");
  }
  const server = teamServer(options);
  if (!server) throw new Error("This machine sends to no team's server, and the local one needs no token. Add --url.");
  const connection = parseConnection({ ...server, token: (await readToken("read")).trim() });
  const { me } = await readerOn({ kind: "team", connection });
  saveReadToken(connection);
  console.log(`Saved in ${readTokenFile()}, for ${printable(me.email)} on ${connection.url}.`);
}
