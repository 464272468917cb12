import { once } from "node:events";
import http from "node:http";
import https from "node:https";
import net from "node:net";
import { pipeline } from "node:stream";
import { selfSigned } from "@/lib/server/testing/certificate";

async function portOf(server: net.Server): Promise<number> {
  await once(server.listen(0, "127.0.0.1"), "listening");
  return server.address().port;
}

/** Stand-ins for outside services, by host name, behind TLS. Only the proxy leads to them. */
export async function startOutside(sites: Record<string, http.RequestListener>) {
  const certificate = selfSigned(...Object.keys(sites));
  const server = https.createServer({ key: certificate, cert: certificate }, (request, response) =>
    sites[request.headers.host](request, response),
  );
  const port = await portOf(server);
  const proxy = http.createServer().on("connect", (_request, socket) => {
    socket.write("HTTP/1.1 200 OK\r\n\r\n");
    pipeline(socket, net.connect(port, "127.0.0.1"), socket, () => {});
  });
  return {
    certificate,
    proxyUrl: `http://127.0.0.1:${await portOf(proxy)}`,
    stop() {
      server.close().closeAllConnections();
      proxy.close().closeAllConnections();
    },
  };
}
