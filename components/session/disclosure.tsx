import { ChevronRight } from "lucide-react";
import { type ReactNode, useState } from "react";

/** Renders its children only while it is open, so what they fetch or lay out costs nothing until then. */
export function Disclosure({
  label,
  children,
  startsOpen = false,
}: {
  label: ReactNode;
  children: ReactNode;
  startsOpen?: boolean;
}) {
  const [chosen, setOpen] = useState<boolean>();
  const open = chosen ?? startsOpen;
  return (
    <div className="flex min-w-0 flex-col gap-1">
      <button
        type="button"
        aria-expanded={open}
        className="flex min-h-6 items-center gap-1 text-left font-medium text-muted text-xs hover:text-text"
        onClick={() => setOpen(!open)}
      >
        <ChevronRight className={`size-3.5 shrink-0 ${open ? "rotate-90" : ""}`} />
        {label}
      </button>
      {open && children}
    </div>
  );
}
