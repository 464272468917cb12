"use client";

import clsx from "clsx";
import { CircleDollarSign, DatabaseZap, Gauge, LockOpen, Route, ShieldAlert, ShieldBan, ShieldOff } from "lucide-react";
import { LoadMore } from "@/components/table/load-more";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { QueryState } from "@/components/ui/query-state";
import { RelativeTime } from "@/components/ui/relative-time";
import { ViewAll } from "@/components/ui/view-all";
import { recentAlertsQuery } from "@/lib/client/overview-queries";
import { useApi, useCursorList } from "@/lib/client/use-api";
import { useFilters } from "@/lib/client/use-filters";
import { useNow } from "@/lib/client/use-now";
import { DAY_MS } from "@/lib/common/time";
import type { Alert } from "@/lib/model/api/alerts";

const PATH = "/api/v1/alerts";
const RECENT_MS = DAY_MS;
/** An alert is raised some seconds after the event that live updates announce. */
const POLLED = { pollMs: 15_000 };
const ICONS = {
  budget: CircleDollarSign,
  rewrite: DatabaseZap,
  denials: ShieldBan,
  failed_open: ShieldOff,
  limit: Gauge,
  workaround: Route,
  bypass: LockOpen,
  required: ShieldAlert,
};

function Delivery({ kind, delivery, lastError }: Pick<Alert, "kind" | "delivery" | "lastError">) {
  const words = {
    none:
      kind === "limit"
        ? "Not sent to a webhook: none was set, or the plan is not an owner's."
        : "Not sent to a webhook: none was set at the time.",
    pending: "Not sent to the webhook yet.",
    failed: "Could not be sent to the webhook.",
    sent: "Sent to the webhook.",
  };
  return (
    <p className={clsx("text-xs", lastError ? "text-failed" : "text-muted")}>
      {words[delivery]} {lastError}
    </p>
  );
}

function AlertList({ alerts }: { alerts: Alert[] }) {
  return (
    <ul aria-label="Alerts">
      {alerts.map(({ id, kind, at, title, text, path, delivery, lastError }) => {
        const Icon = ICONS[kind];
        return (
          <li key={id} className="flex gap-2.5 border-t px-4 py-2">
            <Icon className="h-5 w-3.5 shrink-0 text-waiting" />
            <div className="wrap-anywhere min-w-0 flex-1">
              <Link href={path} className="font-medium hover:underline">
                {title}
              </Link>
              <p className="text-muted">{text}</p>
              <Delivery kind={kind} delivery={delivery} lastError={lastError} />
            </div>
            <span className="text-muted">
              <RelativeTime at={at} />
            </span>
          </li>
        );
      })}
    </ul>
  );
}

export function AlertsCard() {
  const query = useCursorList(PATH, { limit: 20 }, POLLED);
  const empty = (
    <EmptyState title="No alerts yet">
      A budget or plan limit that runs out, a costly cache rewrite, a burst of denials, a guard that fails open, a
      workaround or a session that bypasses permissions raises one.
    </EmptyState>
  );
  return (
    <Card flush title="Alerts" description="Raised once each, and never for imported history.">
      <QueryState query={query} empty={empty}>
        {(alerts) => <AlertList alerts={alerts} />}
      </QueryState>
      <LoadMore query={query} />
    </Card>
  );
}

/** The overview's card. It shows only while there is something from the last day. */
export function RecentAlerts() {
  const nowMs = useNow();
  const { data } = useApi(PATH, recentAlertsQuery(useFilters().params), POLLED);
  const alerts = data?.items.filter(({ at }) => nowMs - Date.parse(at) < RECENT_MS);
  if (!alerts?.length) return null;
  return (
    <Card flush title="Recent alerts" actions={<ViewAll href="/cost/budgets" things="alerts" />}>
      <AlertList alerts={alerts} />
    </Card>
  );
}
