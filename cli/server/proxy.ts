import { proxyFor } from "@/lib/common/proxy";

/** Node's `fetch`, which webhooks and sign-in use, ignores HTTPS_PROXY by itself. */
export async function sendFetchThroughProxy(): Promise<void> {
  if (!Object.keys(process.env).some((name) => /^(https|all)_proxy$/i.test(name))) return;
  const { Agent, Pool, ProxyAgent, setGlobalDispatcher } = (await import("undici")).default;
  const factory = (origin: string | URL, options: object) => {
    const proxy = proxyFor(new URL(origin));
    return proxy ? new ProxyAgent(proxy) : new Pool(origin, options);
  };
  setGlobalDispatcher(new Agent({ factory }));
}
