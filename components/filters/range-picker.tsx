import { Button } from "@/components/ui/button";
import { Input } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import { useTimeZone } from "@/lib/client/server-clock";
import { useFilters } from "@/lib/client/use-filters";
import { useHydrated } from "@/lib/client/use-hydrated";
import { lastDay, startOf, toDay } from "@/lib/common/calendar";
import { daysOf, onLocalCalendar, RANGE_LABELS, RANGES, type Range } from "@/lib/display/range";
import { Chip } from "./chip";

const OPTIONS = RANGES.map((value) => ({ value, label: RANGE_LABELS[value] }));

export function RangePicker() {
  const { range, period, params, values, setValues, isBackwards } = useFilters();
  const { tz } = params;
  const isOwnZone = useTimeZone() === tz;
  // The server does not know the viewer's time zone.
  const days = useHydrated() && range !== "custom" && daysOf(onLocalCalendar(period, tz));

  function choose(chosen: Range) {
    if (chosen !== "custom") return setValues({ range: chosen, from: null, to: null });
    const now = new Date();
    const to = period.to ? lastDay(period.to, tz) : toDay(now, tz);
    return setValues({ range: chosen, from: toDay(period.from ?? startOf("day", now, -29, tz), tz), to });
  }

  const dayInput = (end: "from" | "to", label: string) => (
    <Input
      type="date"
      aria-label={label}
      aria-invalid={isBackwards}
      value={values[end] ?? ""}
      onChange={(event) => setValues({ [end]: event.target.value || null }, { history: "replace" })}
    />
  );

  return (
    <>
      <Select aria-label="Time range" className="font-medium" options={OPTIONS} value={range} onChange={choose} />
      {days && <span className="whitespace-nowrap text-muted">{days}</span>}
      {range === "custom" && (
        <span className="flex items-center gap-1.5 text-muted">
          {dayInput("from", "First day")} to {dayInput("to", "Last day")}
        </span>
      )}
      {isBackwards && (
        <span role="alert" className="flex items-center gap-2 text-failed">
          The first day is after the last.
          <Button size="sm" onClick={() => setValues({ from: values.to, to: values.from })}>
            Swap them
          </Button>
        </span>
      )}
      {!isOwnZone && <Chip name="Time zone" value={tz} onRemove={() => setValues({ tz: null })} />}
    </>
  );
}
