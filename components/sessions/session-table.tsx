import type { ComponentProps } from "react";
import { DataTable } from "@/components/table/data-table";
import { useActivity } from "@/lib/client/use-activity";
import { useFilters } from "@/lib/client/use-filters";
import { sessionHref } from "@/lib/display/links";
import type { Session } from "@/lib/model/api/sessions";
import { ALL_COLUMNS, type SessionColumn, sessionColumn } from "./session-columns";

type TableProps = ComponentProps<typeof DataTable<Session>>;

interface Props extends Pick<TableProps, "label" | "rows" | "sort" | "onSort" | "hotkeys"> {
  columns?: SessionColumn[];
  /** For a subscriber's overview, which leaves out dollars that are not billed. */
  withoutCost?: boolean;
}

export function SessionTable({ columns = ALL_COLUMNS, withoutCost, ...table }: Props) {
  const { team } = useActivity();
  const { hrefWith } = useFilters();
  return (
    <DataTable
      {...table}
      columns={columns
        .filter((key) => (team || key !== "person") && !(withoutCost && key === "cost"))
        .map(sessionColumn)}
      rowKey={(session) => session.id}
      rowHref={(session) => hrefWith(sessionHref(session.id))}
    />
  );
}
