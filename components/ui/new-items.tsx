import clsx from "clsx";
import type { LucideIcon } from "lucide-react";
import { formatCount } from "@/lib/display/format";
import { Button } from "./button";

interface Props {
  count: number;
  /** There may be more than were counted. */
  orMore?: boolean;
  /** Points to where they are. */
  icon: LucideIcon;
  className?: string;
  onClick: () => void;
}

/** "3 new": offers what arrived while the reader was elsewhere in a live list. */
export function NewItems({ count, orMore, className, ...button }: Props) {
  if (count <= 0) return null;
  return (
    <Button variant="primary" size="sm" className={clsx("shadow-overlay", className)} {...button}>
      {formatCount(count)}
      {orMore && "+"} new
    </Button>
  );
}
