import { Bar, CartesianGrid, ComposedChart, Line, ResponsiveContainer, Tooltip, XAxis, YAxis } from "recharts";
import { sumOf } from "@/lib/common/lists";
import { formatCount, UNKNOWN } from "@/lib/display/format";
import type { Series, TimePoint } from "./series";
import { Swatch } from "./swatch";
import { type TimeUnit, tickFormat, UNITS } from "./time-buckets";

/** Words for points that are numbered instead of timed. */
type Numbering = Record<"tick" | "title", (position: number) => string>;

interface Props {
  point: TimePoint;
  series: Series[];
  unit: TimeUnit | Numbering;
  formatValue: (value: number) => string;
  withTotal: boolean;
}

/** A chart's tooltip. */
function PointSummary({ point, series, unit, formatValue, withTotal }: Props) {
  const rows = series.map((one) => ({ ...one, value: point.values[one.key] }));
  const total = sumOf(rows, ({ dashed, value }) => (dashed ? 0 : value));
  return (
    <div role="status" className="overlay flex min-w-44 max-w-72 flex-col gap-1 px-2.5 py-2">
      <div className="flex justify-between gap-4 font-medium">
        <span>{(typeof unit === "string" ? UNITS[unit] : unit).title(point.atMs)}</span>
        {withTotal && <span>{formatValue(total)}</span>}
      </div>
      {rows
        .filter(({ value }) => !withTotal || value)
        .map(({ key, label, color, dashed, value }) => (
          <div key={key} className="flex items-center gap-1.5">
            <Swatch color={color} dashed={dashed} />
            <span className="mr-3 flex-1 truncate text-muted">{label}</span>
            {value == null ? UNKNOWN : formatValue(value)}
          </div>
        ))}
    </div>
  );
}

export const AXIS = { axisLine: false, tickLine: false, tick: { fill: "var(--color-muted)" } };

export interface TimeChartProps {
  /** Names the chart for a screen reader. */
  label: string;
  /** Stacked bars, or lines. */
  kind?: "bars" | "lines";
  series: Series[];
  /** From toTimePoints. */
  points: TimePoint[];
  unit: TimeUnit | Numbering;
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
  const tick = typeof unit === "string" ? tickFormat(unit, points) : unit.tick;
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
