import type { Statement } from "@/lib/model/fact";
import { MODEL_SET } from "@/lib/model/markers";
import type { JsonObject } from "@/lib/model/record";
import { refusalInMessage } from "../blocking";
import { asBody, asSummary } from "../excerpt";
import { failedClosedRun } from "../failed-closed";
import { countOf, nameOf, objectOf, objectsOf, stringsOf, textOf } from "../fields";
import { userText } from "../prompt";

/** A blocked prompt has no row of its own, so its notice stands for it. */
function notice(content: string): Statement[] {
  if (MODEL_SET.pattern.test(content) || content.startsWith("<command-")) return [userText(content)];
  const refusal = refusalInMessage(content);
  if (!refusal) return [];
  const told = [refusal, ...failedClosedRun(content, { event: refusal.event ?? "unknown" })];
  if (refusal.blocked !== "prompt") return told;
  const prompt = userText(content.split("\n\nOriginal prompt: ").slice(1).join());
  return prompt.kind === "prompt" ? [{ ...prompt, blocked: true }, ...told] : told;
}

function stopHookRuns(row: JsonObject): Statement[] {
  const runs = objectsOf(row.hookInfos).map(
    (info): Statement => ({
      kind: "hook-run",
      event: "Stop",
      outcome: "ok",
      durationMs: countOf(info.durationMs),
      listed: true,
      text: { hook: textOf(info.command) },
    }),
  );
  if (row.preventedContinuation !== true) return runs;
  const text = asBody(textOf(row.stopReason));
  return [
    ...runs,
    { kind: "refusal", blocked: "turn", by: "hook", event: "Stop", marker: "preventedContinuation", text },
  ];
}

export function systemRow(row: JsonObject): Statement[] {
  const content = textOf(row.content) ?? "";
  switch (row.subtype) {
    case "compact_boundary": {
      const { trigger, preservedMessages } = objectOf(row.compactMetadata);
      const kept = stringsOf(objectOf(preservedMessages).uuids).flatMap((id) => nameOf(id) ?? []);
      return [
        { kind: "compaction", phase: "done", trigger: nameOf(trigger), keptRows: kept.length > 0 ? kept : undefined },
      ];
    }
    case "model_fallback":
      return [
        {
          kind: "switch",
          phase: "post",
          origin: "fallback",
          from: nameOf(row.originalModel),
          to: nameOf(row.fallbackModel),
        },
      ];
    case "api_error": {
      const error = objectOf(row.error);
      return [
        { kind: "event", name: "API error", failed: true, text: asSummary(textOf(error.formatted ?? error.message)) },
      ];
    }
    case "stop_hook_summary":
      return stopHookRuns(row);
    case "turn_duration":
      return [{ kind: "stop" }];
    default:
      return notice(content);
  }
}
