import { once } from "node:events";
import { readFile, writeFile } from "node:fs/promises";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";

import type { Product } from "../../support/product";

/**
 * The client drops its last logs if the server takes two seconds over those before, as a busy one can. So the export
 * that `install` set up in `home` goes to a stand-in that answers at once, and passes each request on unchanged.
 */
export async function bufferTelemetry(home: string, product: Product) {
  const deliveries: Promise<unknown>[] = [];
  const server = createServer((request, response) => {
    const delivery = buffer(request).then((body) => {
      response.end();
      const headers = { "content-type": String(request.headers["content-type"]) };
      return product.fetch("/v1/logs", { method: "POST", body, headers });
    });
    // A request that is lost shows as a difference.
    deliveries.push(delivery.then((answer) => answer.arrayBuffer()).catch(() => {}));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  const file = join(home, ".claude", "settings.json");
  const settings = JSON.parse(await readFile(file, "utf8"));
  settings.env.OTEL_EXPORTER_OTLP_LOGS_ENDPOINT = `http://127.0.0.1:${(server.address() as AddressInfo).port}/v1/logs`;
  await writeFile(file, JSON.stringify(settings));
  return async function drain() {
    await Promise.all(deliveries);
    server.close().closeAllConnections();
  };
}
