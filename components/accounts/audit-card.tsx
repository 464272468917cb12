"use client";

import { useQueryState } from "nuqs";
import type { Column } from "@/components/table/column";
import { TableCard } from "@/components/table/table-card";
import { EmptyState } from "@/components/ui/empty-state";
import { Link } from "@/components/ui/link";
import { RelativeTime } from "@/components/ui/relative-time";
import { Select } from "@/components/ui/select";
import { useCursorList } from "@/lib/client/use-api";
import { sessionHref } from "@/lib/display/links";
import type { AuditEntry } from "@/lib/model/api/audit";
import { AUDIT_ACTIONS } from "@/lib/model/audit-actions";

const LABELS: Record<string, string> = AUDIT_ACTIONS;
const OPTIONS = [
  { value: "", label: "All actions" },
  ...Object.entries(LABELS).map(([value, label]) => ({ value, label })),
];

function Subject({ entry: { action, target, detail } }: { entry: AuditEntry }) {
  const facts = Object.entries(detail)
    .filter(([name]) => name !== "id")
    .map(([name, value]) => `${name}: ${typeof value === "string" ? value : JSON.stringify(value)}`)
    .join(", ");
  const isSession = action.startsWith("session.") && action !== "session.deleted";
  return (
    <span>
      {target && isSession ? (
        <Link href={sessionHref(target)} className="font-mono text-accent text-xs hover:underline">
          {target}
        </Link>
      ) : (
        target
      )}{" "}
      <span className="text-muted">{facts && `· ${facts}`}</span>
    </span>
  );
}

const SERVER = "The server";
const actionOf = ({ action }: AuditEntry) => LABELS[action] ?? action;

const COLUMNS: Column<AuditEntry>[] = [
  { header: "When", cell: ({ at }) => <RelativeTime at={at} /> },
  {
    header: "Who",
    hideBelow: "md",
    className: "max-w-56 truncate",
    cell: ({ actor }) => actor ?? <span className="text-muted">{SERVER}</span>,
  },
  { header: "Action", hideBelow: "md", cell: actionOf },
  {
    header: "Subject",
    grow: true,
    cell: (entry) => (
      <div className="wrap-anywhere whitespace-normal">
        <div className="@2xl:hidden">
          <span className="font-medium">{actionOf(entry)}</span>{" "}
          <span className="text-muted">by {entry.actor ?? SERVER.toLowerCase()}</span>
        </div>
        <Subject entry={entry} />
      </div>
    ),
  },
];

export function AuditCard() {
  const [action, setAction] = useQueryState("action", { defaultValue: "", history: "push" });
  const entries = useCursorList("/api/v1/audit", { action }, { live: false });
  return (
    <TableCard
      title="Audit log"
      description="Changes to people, tokens and settings, deletions, exports, and the reading of other people's sessions."
      actions={<Select aria-label="Action" options={OPTIONS} value={action} onChange={setAction} />}
      query={entries}
      columns={COLUMNS}
      rowKey={({ id }) => id}
      empty={<EmptyState title="Nobody has done this yet" />}
    />
  );
}
