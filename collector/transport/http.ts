import type { Agent, IncomingMessage, OutgoingHttpHeaders } from "node:http";
import { attempt, codeOf, messageOf } from "@/lib/common/errors";
import { proxyFor } from "@/lib/common/proxy";
import { retryAfterMs } from "@/lib/common/retry-after";
import { COLLECTOR_HEADER, USER_HEADER } from "@/lib/model/collector-headers";
import { type Connection, refusePlainHttp } from "../destination";
import { collectorId, user } from "../identity";

const MAX_ANSWER_BYTES = 8 * 1024 * 1024;
const MAX_RETRY_AFTER_MS = 300_000;

/** The server did not acknowledge a request. `status` is null when no answer came. */
export class SendError extends Error {
  constructor(
    message: string,
    readonly status: number | null = null,
    readonly retryAfterMs = 0,
    /** The code of an error in Hookscope's own format, which a proxy's answer lacks. */
    readonly code?: unknown,
  ) {
    super(message);
  }

  get isTokenRefused(): boolean {
    return this.status === 401 || (this.status === 403 && this.code === "forbidden");
  }
}

/** Something listens at the address, or drops what is sent there. */
export class NoAnswerInTime extends SendError {}

export interface ApiRequest {
  path: string;
  body?: Buffer | string;
  headers?: OutgoingHttpHeaders;
  timeoutMs: number;
  signal?: AbortSignal;
}

export function identityHeaders(token: string): Record<string, string> {
  return {
    authorization: `Bearer ${token}`,
    [COLLECTOR_HEADER]: collectorId(),
    [USER_HEADER]: encodeURIComponent(user ?? ""),
  };
}

const tunnels = new Map<string, Agent>();

export async function proxyAgent(url: URL): Promise<Agent | undefined> {
  const proxy = proxyFor(url);
  if (!proxy) return undefined;
  const { HttpsProxyAgent } = await import("https-proxy-agent");
  if (!tunnels.has(proxy)) tunnels.set(proxy, new HttpsProxyAgent(proxy, { keepAlive: true }));
  return tunnels.get(proxy);
}

/** Uses Node's own client, because `fetch` alone costs more memory and CPU than the uploader may have. */
async function open(
  url: URL,
  token: string,
  { body, headers, timeoutMs, signal }: ApiRequest,
): Promise<IncomingMessage> {
  const { request } = url.protocol === "https:" ? await import("node:https") : await import("node:http");
  const method = body === undefined ? "GET" : "POST";
  const options = { method, agent: await proxyAgent(url), headers: { ...identityHeaders(token), ...headers }, signal };
  return new Promise((resolve, reject) => {
    const outgoing = request(url, options, resolve).on("error", reject);
    const timer = setTimeout(() => {
      const error = new NoAnswerInTime(`${url.origin} gave no answer within ${timeoutMs / 1000} s`);
      outgoing.destroy(error);
      reject(error);
    }, timeoutMs).unref();
    outgoing.on("close", () => clearTimeout(timer)).end(body);
  });
}

async function readAnswer(response: IncomingMessage): Promise<unknown> {
  let text = "";
  for await (const chunk of response.setEncoding("utf8")) {
    text += chunk;
    if (text.length > MAX_ANSWER_BYTES) return undefined;
  }
  return attempt(() => JSON.parse(text));
}

function failureOf(origin: string, { statusCode = 0, headers }: IncomingMessage, answer: unknown): SendError {
  const { message: told, code } =
    (answer as { error?: { message?: unknown; code?: unknown } } | undefined)?.error ?? {};
  const detail = typeof told === "string" ? told : headers.location && `it redirects to ${headers.location}`;
  const waitMs = retryAfterMs(headers["retry-after"]);
  const message = `${origin} answered ${statusCode}${detail ? `: ${detail.slice(0, 300).replace(/\.$/, "")}` : ""}`;
  return new SendError(message, statusCode, Math.min(waitMs, MAX_RETRY_AFTER_MS), code);
}

/** The parsed body of a 2xx answer, or undefined if it is not JSON. Redirects are not followed: they carry the token. */
export async function callServer(connection: Connection | null, call: ApiRequest): Promise<unknown> {
  if (!connection) throw new SendError("the local server is not running");
  refusePlainHttp(connection);
  const url = new URL(connection.url + call.path);
  try {
    const response = await open(url, connection.token, call);
    const answer = await readAnswer(response);
    if (Math.floor((response.statusCode ?? 0) / 100) !== 2) throw failureOf(url.origin, response, answer);
    return answer;
  } catch (error) {
    if (error instanceof SendError) throw error;
    throw new SendError(`${url.origin} cannot be reached (${messageOf(error) || codeOf(error)})`);
  }
}
