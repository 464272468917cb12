import clsx from "clsx";
import { ArrowDown, ArrowUp } from "lucide-react";
import { Term } from "@/components/ui/tooltip";
import { type Column, cellClass, type Sort } from "./column";

const ARIA_SORT = { asc: "ascending", desc: "descending" } as const;

interface Props<Row> {
  column: Column<Row>;
  sort?: Sort;
  onSort?: (sort: Sort) => void;
}

export function HeaderCell<Row>({ column, sort, onSort }: Props<Row>) {
  const { key, header, definition } = column;
  const order = sort?.key === key ? sort.order : undefined;
  const Arrow = order === "asc" ? ArrowUp : ArrowDown;
  return (
    <th
      scope="col"
      aria-sort={order && ARIA_SORT[order]}
      className={clsx("h-8 font-medium font-sans text-muted text-xs", cellClass(column))}
    >
      {column.sortable && onSort ? (
        <button
          type="button"
          title={definition}
          className={clsx("inline-flex h-6 items-center gap-1 rounded-xs hover:text-text", order && "text-text")}
          onClick={() => onSort({ key, order: order === "desc" ? "asc" : "desc" })}
        >
          {header}
          {order && <Arrow className="size-3" />}
        </button>
      ) : (
        <Term definition={definition}>{header}</Term>
      )}
    </th>
  );
}
