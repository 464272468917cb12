import { isJsonObject } from "@/lib/model/record";
import { readDestination } from "../destination";
import { callServer, SendError } from "../transport/http";
import { type Finding, fail, ok, warn } from "./finding";

/** Longer than the server waits for its database. */
const TIMEOUT_MS = 30_000;

export async function checkDatabase(): Promise<Finding | Finding[]> {
  try {
    const health = await callServer(readDestination().connection, { path: "/api/health", timeoutMs: TIMEOUT_MS });
    if (isJsonObject(health) && health.ok === true) {
      const answers = ok(health.pending ? "The database answers, and pages are catching up." : "The database answers.");
      const { viewsProblem } = health;
      return typeof viewsProblem === "string" ? [answers, warn(`There are no SQL views. ${viewsProblem}`)] : answers;
    }
  } catch (error) {
    if (error instanceof SendError) {
      if (error.status === null) return warn("Not checked, since the server does not answer.");
      return fail(`${error.message}. Read the server's log.`);
    }
  }
  return fail("The server does not report a working database. Read its log.");
}
