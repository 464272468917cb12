import { once } from "node:events";
import http from "node:http";
import { type AddressInfo, isIPv6 } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";
import { forwardedForGuard } from "./forwarded-for";
import { observeRequest } from "./observe-request";

/** Longer than nginx's and the cloud balancers' 60 s, so that a proxy never reuses a connection as it closes. */
const KEEP_ALIVE_MS = 65_000;
/** Under the 10 s after which Docker kills a stopping container. */
const DRAIN_MS = 7000;
const DRAIN_POLL_MS = 25;
const LOOPBACK_OF: Record<string, string> = { "0.0.0.0": "127.0.0.1", "::": "::1" };

function explainListenError(error: NodeJS.ErrnoException, host: string, port: number): string {
  if (error.code === "EADDRINUSE") return `Port ${port} is in use. Stop what is using it, or pick another with --port.`;
  if (error.code === "EACCES") return `This account may not listen on port ${port}. Pick one above 1023 with --port.`;
  return `Cannot listen on ${host} (${error.code}). Give --host an address of this machine, such as 127.0.0.1.`;
}

/** Takes the port at once, so that a busy one fails before any slow work. Requests wait until `serve` is called. */
export async function listen(host: string, port: number) {
  let serve: (handler: http.RequestListener) => void = () => {};
  const handler = new Promise<http.RequestListener>((resolve) => {
    serve = resolve;
  });
  const guardForwardedFor = forwardedForGuard(process.env.HOOKSCOPE_TRUSTED_PROXIES);
  const inProgress = new Set<http.ServerResponse>();
  const server = http.createServer({ keepAliveTimeout: KEEP_ALIVE_MS }, async (request, response) => {
    observeRequest(request, response);
    guardForwardedFor(request);
    inProgress.add(response);
    response.once("close", () => inProgress.delete(response));
    (await handler)(request, response);
  });
  await once(server.listen(port, host), "listening").catch((error) => {
    throw new Error(explainListenError(error, host, port));
  });

  const bound = server.address() as AddressInfo;
  const address = LOOPBACK_OF[bound.address] ?? bound.address;

  /** Lets requests finish, except live-update streams, which never do; their pages reconnect. */
  async function drain(): Promise<void> {
    server.close();
    const willEnd = (response: http.ServerResponse) =>
      !`${response.getHeader("content-type")}`.includes("event-stream");
    const deadline = Date.now() + DRAIN_MS;
    while ([...inProgress].some(willEnd) && Date.now() < deadline) {
      server.closeIdleConnections();
      await sleep(DRAIN_POLL_MS);
    }
    server.closeAllConnections();
  }

  const url = `http://${isIPv6(address) ? `[${address}]` : address}:${bound.port}`;
  return { server, port: bound.port, url, serve, drain };
}
