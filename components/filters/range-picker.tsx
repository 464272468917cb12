import { Input } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import { useFilters } from "@/lib/client/use-filters";
import { useHydrated } from "@/lib/client/use-hydrated";
import { lastDay, startOf, toDay } from "@/lib/common/calendar";
import { daysOf, RANGE_LABELS, RANGES, type Range } from "@/lib/display/range";

const OPTIONS = RANGES.map((value) => ({ value, label: RANGE_LABELS[value] }));

export function RangePicker() {
  const { range, period, values, setValues } = useFilters();
  // The server does not know the viewer's time zone.
  const days = useHydrated() && range !== "custom" && daysOf(period);

  function choose(chosen: Range) {
    if (chosen !== "custom") return setValues({ range: chosen, from: null, to: null });
    const now = new Date();
    const to = period.to ? lastDay(period.to) : toDay(now);
    return setValues({ range: chosen, from: toDay(period.from ?? startOf("day", now, -29)), to });
  }

  const dayInput = (end: "from" | "to", label: string) => (
    <Input
      type="date"
      aria-label={label}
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
    </>
  );
}
