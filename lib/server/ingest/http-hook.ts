import { randomUUID } from "node:crypto";
import { HTTP_HOOK_ID } from "@/lib/model/record";
import type { Db } from "@/lib/server/db";
import { badRequest } from "@/lib/server/http";
import type { Sender } from "@/lib/server/team";
import { ingest } from ".";
import { parseJson, withoutBom } from "./ndjson";

let received = 0;

/** An `http` hook sends neither an id nor a time. The counter keeps the events of one millisecond in order. */
export async function ingestHttpHook(db: Db, sender: Sender, body: Buffer, now: Date): Promise<void> {
  const id = `${HTTP_HOOK_ID}${(received++).toString(36).padStart(8, "0")}-${randomUUID().slice(-12)}`;
  const read = () => ({ id, at: now.toISOString(), payload: parseJson(withoutBom(body)) });
  const [problem] = (await ingest(db, sender, [{ line: 1, read }])).rejected;
  if (problem) throw badRequest(problem.reason);
}
