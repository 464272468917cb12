import type { Decline, Statement } from "@/lib/model/fact";
import { asSummary } from "./excerpt";
import { nameOf } from "./fields";

/** The API gives null for a refusal in no named category. */
export const categoryOf = (value: unknown): Decline["category"] => (value === null ? null : nameOf(value));

export function declinedEvent(model: string | undefined, declined: Decline): Statement {
  const reason = declined.category ? ` (${declined.category})` : "";
  const text = asSummary(`The model's safeguards declined the request${reason}`);
  return { kind: "event", name: "Model refusal", failed: true, model, declined, text };
}
