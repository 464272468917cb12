import { once } from "node:events";
import net from "node:net";

/** A TCP relay in front of a test's database, whose connections can go silent: open, but passing nothing on. */
export async function startRelay(databaseUrl: string) {
  const url = new URL(databaseUrl);
  const target = { host: url.hostname, port: Number(url.port) };
  const links = new Set<{ isSilent: boolean; sockets: net.Socket[] }>();
  let mode: "passing" | "silent" | "refusing" = "passing";
  let trigger: string | undefined;

  const server = net.createServer({ allowHalfOpen: true, noDelay: true }, (near) => {
    if (mode === "refusing") return void near.resetAndDestroy();
    const far = net.connect({ ...target, noDelay: true });
    const link = { isSilent: mode === "silent", sockets: [near, far] };
    links.add(link);
    function pass(from: net.Socket, to: net.Socket): void {
      from.on("data", (bytes) => {
        if (link.isSilent) return;
        to.write(bytes);
        if (trigger === undefined || !bytes.includes(trigger)) return;
        trigger = undefined;
        link.isSilent = true;
      });
      for (const event of ["end", "error"]) from.on(event, () => link.isSilent || to.end());
    }
    pass(near, far);
    pass(far, near);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  url.host = `127.0.0.1:${(server.address() as net.AddressInfo).port}`;

  function cut(): void {
    for (const { sockets } of links) for (const socket of sockets) socket.destroy();
  }
  return {
    url: url.href,
    /** The next connection to pass this text on goes silent for good. */
    silenceAfter(text: string): void {
      trigger = text;
    },
    /** Every connection goes silent for good, and so do new ones until `mend`. */
    silence(): void {
      mode = "silent";
      for (const link of links) link.isSilent = true;
    },
    refuse(): void {
      mode = "refusing";
      cut();
    },
    mend(): void {
      mode = "passing";
    },
    async close(): Promise<void> {
      cut();
      await once(server.close(), "close");
    },
  };
}
