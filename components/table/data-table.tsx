"use client";

import clsx from "clsx";
import { ArrowDown, ArrowUp } from "lucide-react";
import { useRouter } from "next/navigation";
import { type MouseEvent, type ReactNode, useRef } from "react";
import { Link } from "@/components/ui/link";
import { Term } from "@/components/ui/tooltip";
import { useHotkeys } from "@/lib/client/use-hotkeys";
import { type Column, cellClass, type Sort } from "./column";
import { useOpenedRow } from "./use-opened-row";

const ARIA_SORT = { asc: "ascending", desc: "descending" } as const;

interface Props<Row> {
  column: Column<Row>;
  sort?: Sort;
  onSort?: (sort: Sort) => void;
}

function HeaderCell<Row>({ column, sort, onSort }: Props<Row>) {
  const { header, key = header, definition } = column;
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

export type { Column, Sort };

export interface DataTableProps<Row> {
  /** Names the table for a screen reader. */
  label: string;
  columns: Column<Row>[];
  rows: readonly Row[];
  rowKey: (row: Row) => string;
  /** Makes the whole row a link. */
  rowHref?: (row: Row) => string;
  /** Makes the whole row a button, as for a side panel. */
  onSelect?: (row: Row) => void;
  selectedKey?: string | null;
  sort?: Sort;
  onSort?: (sort: Sort) => void;
  /** j and k move through the rows. For one table on a page. */
  hotkeys?: boolean;
}

export function DataTable<Row>(props: DataTableProps<Row>) {
  const { label, columns, rows, rowKey, selectedKey, sort, onSort, hotkeys } = props;
  const body = useRef<HTMLTableSectionElement>(null);
  const noteOpened = useOpenedRow(label, body, rows.map(rowKey));
  const router = useRouter();
  const openable = Boolean(props.rowHref ?? props.onSelect);
  const primary = columns.find((column) => column.primary) ?? columns.find((column) => column.grow) ?? columns[0];

  function move(step: number) {
    const openers = [...(body.current?.querySelectorAll<HTMLElement>("[data-opener]") ?? [])];
    const current = openers.findIndex((opener) =>
      opener.closest("tr")?.matches(selectedKey ? "[data-selected]" : ":focus-within"),
    );
    const next = openers[Math.max(0, current + step)];
    next?.focus();
    if (selectedKey) next?.click();
  }
  useHotkeys(hotkeys ? { j: () => move(1), k: () => move(-1) } : {});

  function open(row: Row, event: MouseEvent) {
    if (props.rowHref) noteOpened(rowKey(row));
    const onControl =
      event.target instanceof Element && event.target.closest("a, button, input, select, label, dialog");
    if (onControl || !window.getSelection()?.isCollapsed) return;
    if (props.rowHref) router.push(props.rowHref(row));
    else props.onSelect?.(row);
  }

  return (
    <div className="@container relative overflow-x-auto" tabIndex={openable ? undefined : 0}>
      <table aria-label={label} className="w-full">
        <thead>
          <tr>
            {columns.map((column) => (
              <HeaderCell key={column.header} column={column} sort={sort} onSort={onSort} />
            ))}
          </tr>
        </thead>
        <tbody ref={body}>
          {rows.map((row) => (
            <tr
              key={rowKey(row)}
              data-selected={rowKey(row) === selectedKey || undefined}
              className={clsx("h-8 border-t data-selected:bg-accent/6", openable && "cursor-pointer hover:bg-page")}
              onClick={openable ? (event) => open(row, event) : undefined}
            >
              {columns.map((column) => (
                <td key={column.header} className={clsx("py-1", cellClass(column))}>
                  {column === primary ? (
                    <Opener row={row} {...props}>
                      {column.cell(row)}
                    </Opener>
                  ) : (
                    column.cell(row)
                  )}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

/** The real link or button behind a row's click, for keyboards and screen readers. */
function Opener<Row>({ row, rowHref, onSelect, children }: DataTableProps<Row> & { row: Row; children: ReactNode }) {
  const className = "block w-full truncate rounded-xs text-left -outline-offset-1";
  if (rowHref) {
    return (
      <Link data-opener href={rowHref(row)} className={className}>
        {children}
      </Link>
    );
  }
  if (!onSelect) return children;
  return (
    <button data-opener type="button" className={className} onClick={() => onSelect(row)}>
      {children}
    </button>
  );
}
