import { Bar, CartesianGrid, ComposedChart, Line, ResponsiveContainer, Tooltip, XAxis, YAxis } from "recharts";
import { formatCount } from "@/lib/client/format";
import { PointSummary } from "./point-summary";
import type { Series, TimePoint } from "./series";
import { type TimeUnit, tickFormat } from "./time-buckets";

const AXIS = { axisLine: false, tickLine: false, tick: { fill: "var(--color-muted)" } };

export interface TimeChartProps {
  /** Names the chart for a screen reader. */
  label: string;
  /** Stacked bars, or lines. */
  kind?: "bars" | "lines";
  series: Series[];
  /** From toTimePoints. */
  points: TimePoint[];
  unit: TimeUnit;
  /** Without one the values are counts. */
  formatValue?: (value: number) => string;
  formatAxis?: (value: number) => string;
  onSelect?: (point: TimePoint) => void;
  /** Shows every series, for a closed set in which each has a colour of its own. */
  uncapped?: boolean;
  /** A height class. */
  className?: string;
}

export default function TimePlot(props: TimeChartProps) {
  const {
    label,
    kind = "bars",
    series,
    points,
    unit,
    formatValue = formatCount,
    formatAxis = formatValue,
    onSelect,
  } = props;
  const tick = tickFormat(unit, points);
  const pointAt = (atMs: unknown) => points.find((point) => point.atMs === atMs);
  return (
    <ResponsiveContainer>
      <ComposedChart
        aria-label={label}
        data={points}
        margin={{ top: 8, right: 4, bottom: 0, left: 0 }}
        barCategoryGap="15%"
        style={{ cursor: onSelect && "pointer" }}
        onClick={({ activeLabel }) => {
          const point = pointAt(activeLabel);
          if (point) onSelect?.(point);
        }}
      >
        <CartesianGrid vertical={false} stroke="var(--color-border)" strokeOpacity={0.6} />
        <XAxis {...AXIS} dataKey="atMs" height={24} minTickGap={32} tickFormatter={(atMs) => tick(atMs)} />
        <YAxis
          {...AXIS}
          width="auto"
          niceTicks={props.formatValue ? "snap125" : "auto"}
          allowDecimals={props.formatValue !== undefined}
          tickFormatter={(value) => formatAxis(value)}
        />
        <Tooltip
          isAnimationActive={false}
          cursor={{ stroke: "var(--color-border-strong)" }}
          wrapperStyle={{ zIndex: 10 }}
          content={({ label: atMs }) => {
            const point = pointAt(atMs);
            return (
              point && (
                <PointSummary
                  point={point}
                  series={series}
                  unit={unit}
                  formatValue={formatValue}
                  withTotal={kind === "bars"}
                />
              )
            );
          }}
        />
        {series.map(({ key, label: name, color, dashed }) => {
          const shared = { name, dataKey: (point: TimePoint) => point.values[key], isAnimationActive: false };
          return kind === "bars" && !dashed ? (
            <Bar key={key} {...shared} stackId="total" fill={color} maxBarSize={40} />
          ) : (
            <Line
              key={key}
              {...shared}
              stroke={color}
              strokeWidth={1.5}
              strokeDasharray={dashed ? "4 3" : undefined}
              dot={points.length === 1}
            />
          );
        })}
      </ComposedChart>
    </ResponsiveContainer>
  );
}
