import type { Approver, Decider } from "@/lib/model/block";

/** Reads the `source` of a permission decision, which transcripts and OTLP share. `config` covers rules and modes. */
export function deciderOf(source: unknown): Extract<Decider, "hook" | "user" | "unknown"> {
  if (source === "hook") return "hook";
  return typeof source === "string" && source.startsWith("user") ? "user" : "unknown";
}

export function approverOf(source: unknown, byClassifier: boolean): Approver | undefined {
  if (source === "config") return byClassifier ? "classifier" : "config";
  const decider = deciderOf(source);
  return decider === "unknown" ? undefined : decider;
}
