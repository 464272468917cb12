import { once } from "node:events";
import type { Agent, IncomingMessage } from "node:http";
import { json } from "node:stream/consumers";
import { codeOf, messageOf } from "@/lib/common/errors";
import type { CostReport } from "@/lib/model/api/cost";
import { withParams } from "@/lib/model/api/url";
import type { FilterValues } from "@/lib/model/facet";
import { readLocalServer } from "../server/local-server";

export type Query = Record<string, FilterValues>;

/** With `node:http`, because loading `fetch` takes longer than the whole report. */
async function askServer(url: string, token: string, query: Query, proxy?: Agent): Promise<CostReport> {
  const target = new URL(withParams(`${url}/api/v1/cost/report`, query));
  const { get } = await (target.protocol === "https:" ? import("node:https") : import("node:http"));
  const request = get(target, { headers: { authorization: `Bearer ${token}` }, agent: proxy ?? false });
  const [response] = (await once(request, "response")) as [IncomingMessage];
  const body = (await json(response).catch(() => null)) as (CostReport & { error?: { message: string } }) | null;
  if (response.statusCode === 200 && body) return body;
  throw new Error(body?.error?.message ?? `${url} answered ${response.statusCode}, and not as Hookscope does.`);
}

async function askTeamServer(url: string, allowHttp: boolean | undefined, query: Query): Promise<CostReport> {
  const { withReadToken } = await import("@/collector/ask/read-token");
  const { proxyAgent } = await import("@/collector/transport/http");
  const { url: server, token } = withReadToken({ url, allowHttp }, true);
  const proxy = await proxyAgent(new URL(server));
  try {
    return await askServer(server, token, query, proxy);
  } catch (error) {
    const code = codeOf(error);
    throw code ? new Error(`${server} cannot be reached (${messageOf(error) || code}). Check --url.`) : error;
  } finally {
    proxy?.destroy();
  }
}

async function readDatabase(query: Query): Promise<CostReport> {
  const { reportFromDatabase } = await import("./from-database");
  return reportFromDatabase(query);
}

/** From a team server, else from the local one, else straight from the database while that is not running. */
export async function loadReport(query: Query, team: { url?: string; allowHttp?: boolean }): Promise<CostReport> {
  if (team.url) return askTeamServer(team.url, team.allowHttp, query);
  const { url, token } = readLocalServer();
  if (!url || !token) return readDatabase(query);
  return askServer(url, token, query).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ECONNREFUSED") throw error;
    return readDatabase(query);
  });
}
