import { CartesianGrid, Line, LineChart, ResponsiveContainer, Tooltip, XAxis, YAxis } from "recharts";
import { AXIS } from "@/components/charts/time-plot";
import { formatMoment, formatUsed } from "@/lib/client/limits/labels";
import { DAY_MS, HOUR_MS } from "@/lib/common/time";
import { formatDay, formatMinute } from "@/lib/display/format";

export interface LimitPoint {
  atMs: number;
  reported?: number;
  forecast?: number;
}

interface Props {
  label: string;
  fromMs: number;
  toMs: number;
  points: LimitPoint[];
}

const LINE = { stroke: "var(--color-accent)", strokeWidth: 1.5, isAnimationActive: false, connectNulls: true };
const MOST_DOTS = 40;

/** One window from its start to its reset. Readings come at any time, so they share no buckets with other charts. */
export default function LimitPlot({ label, fromMs, toMs, points }: Props) {
  const [stepMs, formatTick] = toMs - fromMs > DAY_MS ? [DAY_MS, formatDay] : [HOUR_MS, formatMinute];
  const ticks = Array.from({ length: (toMs - fromMs) / stepMs + 1 }, (_, index) => fromMs + index * stepMs);
  return (
    <ResponsiveContainer>
      <LineChart aria-label={label} data={points} margin={{ top: 8, right: 20, bottom: 0, left: 0 }}>
        <CartesianGrid vertical={false} stroke="var(--color-border)" strokeOpacity={0.6} />
        <XAxis
          {...AXIS}
          dataKey="atMs"
          type="number"
          domain={[fromMs, toMs]}
          ticks={ticks}
          height={24}
          tickFormatter={(atMs) => formatTick(atMs)}
        />
        <YAxis {...AXIS} width="auto" domain={[0, 100]} tickFormatter={(percent) => formatUsed(percent)} />
        <Tooltip
          isAnimationActive={false}
          cursor={{ stroke: "var(--color-border-strong)" }}
          content={({ label: atMs }) => {
            const point = points.find((each) => each.atMs === atMs);
            if (!point) return null;
            return (
              <div role="status" className="overlay px-2.5 py-2">
                {formatMoment(point.atMs)}: <b>{formatUsed(point.reported ?? point.forecast)}</b>
                {point.reported === undefined && " at this pace"}
              </div>
            );
          }}
        />
        <Line {...LINE} dataKey="reported" type="stepAfter" dot={points.length <= MOST_DOTS && { r: 1.5 }} />
        <Line {...LINE} dataKey="forecast" strokeDasharray="4 3" dot={false} />
      </LineChart>
    </ResponsiveContainer>
  );
}
