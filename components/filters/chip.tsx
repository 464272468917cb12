import { X } from "lucide-react";
import type { ReactNode } from "react";
import { IconButton } from "@/components/ui/button";

interface Props {
  name: string;
  value: string | null;
  onRemove: () => void;
  /** A control that changes the filter. */
  children?: ReactNode;
}

/** A filter, while it is in force. */
export function Chip({ name, value, onRemove, children }: Props) {
  if (value === null) return null;
  return (
    <span className="inline-flex h-8 max-w-full items-center gap-1.5 rounded-md border border-accent/30 bg-accent/6 pr-1 pl-2.5">
      <span className="text-muted">{name}</span>
      <span title={value} className="max-w-64 truncate font-medium">
        {value}
      </span>
      {children}
      <IconButton size="sm" icon={X} label={`Remove ${name.toLowerCase()} filter`} onClick={onRemove} />
    </span>
  );
}
