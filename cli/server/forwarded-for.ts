import type { IncomingMessage } from "node:http";
import { BlockList, isIPv6 } from "node:net";
import { log } from "@/lib/server/log";

const LOOPBACK = ["127.0.0.0/8", "::1"];

const familyOf = (address: string) => (isIPv6(address) ? "ipv6" : "ipv4");

function addRange(list: BlockList, range: string): void {
  const [, address = "", bits] = range.match(/^([^/]+)(?:\/(\d+))?$/) ?? [];
  try {
    if (bits) list.addSubnet(address, Number(bits), familyOf(address));
    else list.addAddress(address, familyOf(address));
  } catch {
    throw new Error(
      `HOOKSCOPE_TRUSTED_PROXIES holds "${range}". List addresses or ranges, as in 10.0.0.5,10.1.0.0/24.`,
    );
  }
}

/** Sign-in is rate limited by X-Forwarded-For, so only this machine and the listed proxies are believed. */
export function forwardedForGuard(trustedProxies = "") {
  const trusted = new BlockList();
  for (const range of [...LOOPBACK, ...(trustedProxies.match(/[^\s,]+/g) ?? [])]) addRange(trusted, range);
  let hasWarned = false;

  return ({ headers, socket }: Pick<IncomingMessage, "headers" | "socket">): void => {
    const peer = socket.remoteAddress;
    if (peer && trusted.check(peer, familyOf(peer))) return;
    if (headers["x-forwarded-for"] && !hasWarned) {
      hasWarned = true;
      log.warn({ peer }, "X-Forwarded-For was ignored. If this is your proxy, list it in HOOKSCOPE_TRUSTED_PROXIES.");
    }
    headers["x-forwarded-for"] = peer;
  };
}
