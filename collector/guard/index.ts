import { constants } from "node:fs";
import { readFile } from "node:fs/promises";
import { json } from "node:stream/consumers";
import { z } from "zod";
import { codeOf, messageOf } from "@/lib/common/errors";
import { type GuardPolicy, guardPolicySchema } from "@/lib/model/guard-policy";
import { isJsonObject, type JsonObject } from "@/lib/model/record";
import { textOf } from "@/lib/sources/fields";
import { policyFile } from "../paths";
import { spoolRecord } from "../spool/spool-record";
import { advise } from "./advise";

const savedPolicySchema = z.object({ guard: guardPolicySchema.nullish() });

/** The last policy that the server sent; null before the first. Throws if the copy is unreadable. */
async function readPolicy(): Promise<GuardPolicy | null> {
  try {
    // A blocked open would outlast the deadline, because Node waits for it even to exit.
    const bytes = await readFile(policyFile(), { flag: constants.O_RDONLY | constants.O_NONBLOCK });
    return savedPolicySchema.parse(JSON.parse(new TextDecoder().decode(bytes))).guard ?? null;
  } catch (cause) {
    if (codeOf(cause) === "ENOENT") return null;
    throw new Error(`${policyFile()} is unreadable, so no policy was applied`, { cause });
  }
}

/** Claude Code blocks the switch when this hook outlives its 30 seconds. */
const DEADLINE_MS = 2000;

interface Outcome {
  stdout?: string;
  /** Why the switch went ahead unchecked. */
  fault?: string;
}

async function answer(input: JsonObject): Promise<Outcome> {
  let fault: string | undefined;
  const policy = await readPolicy().catch((error: unknown) => {
    fault = messageOf(error);
    return null;
  });
  const advice = advise(input, policy);
  return { stdout: advice ? JSON.stringify(advice) : undefined, fault };
}

function record(input: JsonObject, { stdout, fault }: Outcome, startedAt: Date): void {
  const sessionId = textOf(input.session_id);
  if (!sessionId || input.hook_event_name !== "PreModelSwitch") return;
  spoolRecord(
    {
      type: "hook-run",
      session_id: sessionId,
      hook_event_name: input.hook_event_name,
      command: "hookscope guard",
      prompt_id: textOf(input.prompt_id),
      // Claude Code is always told 0. The record has none after a fault, so that it shows as failed open.
      exit_code: fault ? null : 0,
      duration_ms: Date.now() - startedAt.getTime(),
      stdout,
      stderr: fault,
    },
    startedAt,
  );
}

/** Answers the hook input on stdin and ends the process. Whatever goes wrong, the switch goes ahead. */
export async function runGuard(): Promise<never> {
  const startedAt = new Date();
  let input: JsonObject = {};
  const answered = json(process.stdin).then((value) => {
    if (isJsonObject(value)) input = value;
    return answer(input);
  });
  const deadline = new Promise<Outcome>((resolve) => setTimeout(resolve, DEADLINE_MS, { fault: "no answer in time" }));
  const outcome: Outcome = await Promise.race([answered, deadline]).catch((error) => ({ fault: messageOf(error) }));
  record(input, outcome, startedAt);
  await new Promise((written) => process.stdout.on("error", written).write(outcome.stdout ?? "", written));
  process.exit(0);
}
