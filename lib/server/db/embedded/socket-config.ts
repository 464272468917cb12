import net from "node:net";
import type pg from "pg";
import { withAddress } from "@/lib/common/local-socket";

/** Points pg at a bridge. `beforeConnect` runs ahead of each new connection. */
export function bridgePoolConfig(socketFile: string, beforeConnect = async () => {}): pg.PoolConfig {
  class BridgeSocket extends net.Socket {
    override connect(): this {
      beforeConnect()
        .then(() => this.destroyed || withAddress(socketFile, (address) => super.connect(address)))
        .catch((error) => this.destroy(error));
      return this;
    }
  }
  // Spelled out, because pg fills gaps from PGSSLMODE and the like, which belong to some other application.
  return {
    stream: () => new BridgeSocket(),
    ssl: false,
    sslnegotiation: "postgres",
    host: "embedded",
    user: "postgres",
  };
}
