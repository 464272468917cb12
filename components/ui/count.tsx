import clsx from "clsx";
import { formatCount, formatExact } from "@/lib/display/format";
import { TONE_TEXT, type Tone } from "./tone";

/** A rounded count with the exact one on hover. Zero and unknown are muted, and any other count takes the tone. */
export function Count({ value, tone }: { value: number | null | undefined; tone?: Tone }) {
  return (
    <span
      title={value == null ? "Unknown" : formatExact(value)}
      className={clsx("tabular-nums", value ? tone && TONE_TEXT[tone] : "text-muted")}
    >
      {formatCount(value)}
    </span>
  );
}
