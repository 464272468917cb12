import type { IncomingMessage } from "node:http";
import { BlockList, isIPv6 } from "node:net";

const nearby = new BlockList();
for (const range of ["127.0.0.0/8", "10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "::1/128", "fc00::/7"]) {
  const [network = "", prefix] = range.split("/");
  nearby.addSubnet(network, Number(prefix), isIPv6(network) ? "ipv6" : "ipv4");
}

/** Sign-in is rate limited by this header, so only a proxy on this machine or a private network is believed. */
export function distrustForwardedFor({ headers, socket }: Pick<IncomingMessage, "headers" | "socket">): void {
  const peer = socket.remoteAddress;
  if (peer && !nearby.check(peer, isIPv6(peer) ? "ipv6" : "ipv4")) headers["x-forwarded-for"] = peer;
}
