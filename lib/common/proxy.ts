import { getProxyForUrl } from "proxy-from-env";
import { isLoopback } from "./loopback";

/** The proxy that HTTPS_PROXY and NO_PROXY give for an address, or "" for none. */
export const proxyFor = (url: URL): string =>
  url.protocol === "https:" && !isLoopback(url) ? getProxyForUrl(url.href) : "";
