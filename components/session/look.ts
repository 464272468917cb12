import type { Activity } from "@/lib/client/timeline/activity";

export const ACTIVITY_LOOKS: Record<Activity, { label: string; color: string }> = {
  model: { label: "Model", color: "var(--color-series-other)" },
  tools: { label: "Tools", color: "var(--color-series-1)" },
  waiting: { label: "Waiting for a person", color: "var(--color-series-2)" },
};

export const REWRITE_LOOK = { label: "Cache rewrite", color: "var(--color-series-5)" };
export const CONTEXT_COLOR = "var(--color-series-4)";
export const COST_COLOR = "var(--color-series-3)";

export const percent = (share: number): string => `${(share * 100).toFixed(3)}%`;

/** Places an element over part of its parent's width. */
export function between(from: number, to: number): { left: string; width: string } {
  const [left = 0, right = 0] = [from, to].map((share) => Math.min(1, Math.max(0, share)));
  return { left: percent(left), width: percent(Math.max(0, right - left)) };
}
