import { Bar, CartesianGrid, ComposedChart, Line, ResponsiveContainer, Tooltip, XAxis, YAxis } from "recharts";
import { formatCount } from "@/lib/client/format";
import { PointSummary } from "./point-summary";
import type { TimePoint } from "./series";
import { tickFormat } from "./time-buckets";
import type { TimeChartProps } from "./time-chart";

const AXIS = { axisLine: false, tickLine: false, tick: { fill: "var(--color-muted)" } };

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
