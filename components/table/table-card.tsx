import type { UseInfiniteQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { Card } from "@/components/ui/card";
import { QueryState } from "@/components/ui/query-state";
import { DataTable, type DataTableProps } from "./data-table";
import { LoadMore } from "./load-more";

interface Props<Row> extends Omit<DataTableProps<Row>, "rows" | "label"> {
  title: string;
  /** Names the table for a screen reader, where the title does not. */
  label?: string;
  description?: ReactNode;
  actions?: ReactNode;
  /** From useCursorList. */
  query: UseInfiniteQueryResult<Row[]>;
  empty?: ReactNode;
  children?: ReactNode;
}

/** A card that holds one paged table. */
export function TableCard<Row>({ title, description, actions, query, empty, children, ...table }: Props<Row>) {
  return (
    <Card flush title={title} description={description} actions={actions}>
      <QueryState query={query} empty={empty}>
        {(rows) => <DataTable label={title} {...table} rows={rows} />}
      </QueryState>
      <LoadMore query={query} />
      {children}
    </Card>
  );
}
