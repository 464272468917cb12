"use client";

import { Card } from "@/components/ui/card";
import { ViewAll } from "@/components/ui/view-all";
import { formatMoment } from "@/lib/client/limits/labels";
import { POLLED } from "@/lib/client/limits/use-limits";
import { useApi } from "@/lib/client/use-api";
import { useFilters } from "@/lib/client/use-filters";
import { LimitChart } from "./limit-chart";

const WINDOW = "seven_day";

/** What a subscriber's overview has in place of the chart of dollars. */
export function WeeklyUseCard() {
  const { hrefWith } = useFilters();
  const use = useApi("/api/v1/limits/use", { window: WINDOW }, { ...POLLED, live: false }).data;
  if (!use?.period || use.readings.length === 0) return null;
  return (
    <Card
      title="Weekly limit over time"
      description={`${formatMoment(use.period.startsAt)} to ${formatMoment(use.period.resetsAt)}`}
      actions={<ViewAll href={hrefWith("/cost/limits", { window: WINDOW })} things="plan limits" />}
    >
      <LimitChart window={WINDOW} use={use} />
    </Card>
  );
}
