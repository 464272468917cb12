import type { UseInfiniteQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";
import { QueryState } from "@/components/ui/query-state";
import { DataTable, type DataTableProps } from "./data-table";
import { LoadMore } from "./load-more";

interface Props<Row> extends Omit<DataTableProps<Row>, "rows"> {
  /** From useCursorList. */
  query: UseInfiniteQueryResult<Row[]>;
  empty?: ReactNode;
}

export function PagedTable<Row>({ query, empty, ...table }: Props<Row>) {
  return (
    <>
      <QueryState query={query} empty={empty}>
        {(rows) => <DataTable {...table} rows={rows} />}
      </QueryState>
      <LoadMore query={query} />
    </>
  );
}
