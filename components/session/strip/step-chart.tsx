import { memo } from "react";
import type { UsagePoint } from "@/lib/client/timeline/activity";
import type { LaneProps } from "./lanes";

interface Props extends LaneProps {
  points: UsagePoint[];
  figure: "contextTokens" | "costUsd";
  color: string;
  heightPx: number;
}

/** Room for the line's own width. */
const TOP_PX = 3;
const BOTTOM_PX = 1;

/** The last known value in each pixel. What came before the zoomed range lands in the first. */
function byPixel({ points, figure, axis, widthPx }: Props): [x: number, value: number][] {
  const values = new Map<number, number>();
  for (const { atMs, [figure]: value } of points) {
    const x = Math.round(Math.max(0, axis.shareAt(atMs)) * widthPx);
    if (x > widthPx) break;
    if (value !== null) values.set(x, value);
  }
  return [...values];
}

/** Only the drawing: the strip has the axis, the pointer and the figures in words. */
export const StepChart = memo(function StepChart(props: Props) {
  const { color, widthPx, heightPx } = props;
  const steps = byPixel(props);
  const most = Math.max(Number.MIN_VALUE, ...steps.map(([, value]) => value));
  const floor = heightPx - BOTTOM_PX;
  const yOf = (value: number) => (floor - (value / most) * (floor - TOP_PX)).toFixed(1);
  const line = `${steps.map(([x, value], index) => (index === 0 ? `M${x} ` : `H${x}V`) + yOf(value)).join("")}H${widthPx}`;
  return (
    <svg aria-hidden="true" className="size-full border-b">
      {steps[0] && (
        <>
          <path d={`${line}V${floor}H${steps[0][0]}z`} fill={color} fillOpacity={0.12} />
          <path d={line} fill="none" stroke={color} strokeWidth={1.5} />
        </>
      )}
    </svg>
  );
});
