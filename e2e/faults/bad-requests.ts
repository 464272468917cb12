import { request } from "node:http";
import { gzipSync } from "node:zlib";
import { MAX_BODY_BYTES } from "@/lib/model/limits";
import type { Product } from "../support/product";

const FLOOD_REQUESTS = 40;
const NESTING = 1_000_000;

export interface Refusal {
  status: number;
  text: string;
}

/** The answer counts even if the server then stops reading the body. */
function post(product: Product, token: string, body: Buffer, headers: Record<string, string> = {}): Promise<Refusal> {
  const options = { method: "POST", agent: false, headers: { authorization: `Bearer ${token}`, ...headers } };
  return new Promise((resolve, reject) => {
    const posting = request(`${product.url}/api/v1/events`, options, async (response) => {
      posting.off("error", reject).on("error", () => {});
      const text = (await response.setEncoding("utf8").toArray()).join("");
      posting.destroy();
      resolve({ status: response.statusCode ?? 0, text });
    });
    posting.on("error", reject).setHeader("connection", "keep-alive").end(body);
  });
}

/** What a broken or hostile sender might post, each as a function that sends it. The bodies are made at once. */
export function badRequests(product: Product, token: string) {
  const oversized = Buffer.alloc(2 * MAX_BODY_BYTES, "x");
  const largest = oversized.subarray(0, MAX_BODY_BYTES);
  // Gzip members can follow one another: this is 4 GiB.
  const bomb = Buffer.concat(Array(64).fill(gzipSync(oversized)));
  const deep = `{"session_id":"deep","value":${"[".repeat(NESTING)}${"]".repeat(NESTING)}}`;
  const nested = Buffer.from(`{"id":"1","at":"2027-01-02T09:30:00Z","payload":${deep}}`);
  return {
    oversized: () => post(product, token, oversized),
    gzipBomb: () => post(product, token, bomb, { "content-encoding": "gzip" }),
    deepNesting: () => post(product, token, nested),
    flood: () => Promise.all(Array.from({ length: FLOOD_REQUESTS }, () => post(product, token, largest))),
  };
}
