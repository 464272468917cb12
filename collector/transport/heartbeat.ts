import type { Heartbeat } from "@/lib/model/api/collector";
import { version } from "@/package.json";
import type { Connection } from "../destination";
import { machine, user } from "../identity";
import { isPolicy, type Policy } from "../policy";
import type { SpoolStatus } from "../spool/status";
import { callServer, SendError } from "./http";

const TIMEOUT_MS = 5000;

/** Reports this collector to the server, and learns its policy. */
export async function sendHeartbeat(
  connection: Connection | null,
  { backlog, dropped, setAside }: SpoolStatus,
  signal?: AbortSignal,
): Promise<Policy> {
  const body = JSON.stringify({ version, machine, user, backlog, dropped, setAside } satisfies Heartbeat);
  const headers = { "content-type": "application/json" };
  const answer = await callServer(connection, {
    path: "/api/v1/collector",
    body,
    headers,
    timeoutMs: TIMEOUT_MS,
    signal,
  });
  if (isPolicy(answer)) return answer;
  throw new SendError(`${connection?.url} answered, but not as Hookscope does`, 200);
}
