import { setTimeout as sleep } from "node:timers/promises";
import { HOUR_MS } from "@/lib/common/time";
import type { Reader } from "../reader";

const WAIT_MS = 4000;
const POLL_MS = 200;

/**
 * The session that makes a tool call, found by the call's own record. The environment names only the session in which
 * this process began, and `/clear` or `/resume` leave that behind. Events are sent in order, so once the call is on
 * record, so is the denial just before it.
 */
export async function sessionOfCall(reader: Reader, toolUseId: string): Promise<string | undefined> {
  // The call may have waited for permission.
  const from = new Date(Date.now() - HOUR_MS).toISOString();
  for (const end = Date.now() + WAIT_MS; Date.now() < end; await sleep(POLL_MS)) {
    const { items } = await reader.get("/api/v1/search", { q: toolUseId, person: reader.me.personId, from });
    const call = items.find(({ spanId }) => spanId === toolUseId);
    if (call) return call.sessionId;
  }
  return undefined;
}
