import type { ReactNode } from "react";
import { formatCount } from "@/lib/display/format";
import { Link } from "./link";

export interface BarItem {
  key: string;
  label: ReactNode;
  value: number | null;
  /** A muted figure before the value, such as a share. */
  detail?: ReactNode;
  /** A CSS colour for the tint. */
  color?: string;
  /** It sums what is not listed, so it has no tint and does not set the scale. */
  isRest?: boolean;
  href?: string;
  onSelect?: () => void;
}

interface Props {
  label: string;
  items: BarItem[];
  formatValue?: (value: number | null) => ReactNode;
}

/** A ranking: a tint behind each label, and the figures on the right. */
export function BarList({ label, items, formatValue = formatCount }: Props) {
  const lengthOf = ({ value, isRest }: BarItem) => (isRest ? 0 : Math.max(0, value ?? 0));
  const largest = items.reduce((most, item) => Math.max(most, lengthOf(item)), 0) || 1;
  return (
    <ul aria-label={label} className="flex flex-col gap-1">
      {items.map((item) => (
        <li key={item.key} className="relative flex h-7 items-center gap-3">
          <span
            className="absolute inset-y-0 left-0 rounded-sm opacity-14"
            style={{
              width: `${(70 * lengthOf(item)) / largest}%`,
              background: item.color ?? "var(--color-accent)",
            }}
          />
          <BarLabel {...item} key="label" />
          {item.detail && <span className="relative shrink-0 text-muted text-xs tabular-nums">{item.detail}</span>}
          <span className="relative min-w-14 shrink-0 text-right font-medium tabular-nums">
            {formatValue(item.value)}
          </span>
        </li>
      ))}
    </ul>
  );
}

function BarLabel({ label, href, onSelect }: BarItem) {
  const text = "relative min-w-0 flex-1 truncate rounded-sm px-2 text-left leading-7";
  const title = typeof label === "string" ? label : undefined;
  if (href) {
    return (
      <Link href={href} title={title} className={`${text} hover:underline`}>
        {label}
      </Link>
    );
  }
  if (onSelect) {
    return (
      <button type="button" title={title} className={`${text} hover:underline`} onClick={onSelect}>
        {label}
      </button>
    );
  }
  return (
    <span title={title} className={text}>
      {label}
    </span>
  );
}
