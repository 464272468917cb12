import clsx from "clsx";
import type { ReactNode } from "react";

interface Props {
  name: string;
  onClick: () => void;
  className?: string;
  children?: ReactNode;
}

/** A value in a table that narrows the table to itself. */
export function FilterButton({ name, onClick, className, children = name }: Props) {
  return (
    <button
      type="button"
      title={`Filter by ${name}`}
      className={clsx("block min-h-6 max-w-44 truncate rounded-xs text-left hover:underline", className)}
      onClick={onClick}
    >
      {children}
    </button>
  );
}
