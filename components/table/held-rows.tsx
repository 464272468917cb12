"use client";

import { ArrowUp } from "lucide-react";
import { type ReactNode, useState, useSyncExternalStore } from "react";
import { NewItems } from "@/components/ui/new-items";
import { holdRows } from "@/lib/client/live/hold-rows";

const SCROLLED_PX = 120;

function subscribeToScroll(notify: () => void) {
  window.addEventListener("scroll", notify, { passive: true });
  return () => window.removeEventListener("scroll", notify);
}

export const useScrolled = (): boolean =>
  useSyncExternalStore(
    subscribeToScroll,
    () => window.scrollY > SCROLLED_PX,
    () => false,
  );

interface Props<Row> {
  rows: Row[];
  /** Changes with the filters and the sort, whose results are never held back. Null while the last results stand in. */
  view: string | null;
  children: (rows: Row[]) => ReactNode;
}

/** Stops a live list from moving while it is scrolled or pointed at, and offers what arrived as "3 new". */
export function HeldRows<Row extends { id: string }>({ rows: latest, view, children }: Props<Row>) {
  const scrolled = useScrolled();
  const [pointedAt, setPointedAt] = useState(false);
  const [shown, setShown] = useState({ view, rows: latest });
  const holding = (scrolled || pointedAt) && view !== null && view === shown.view;
  if (!holding && (shown.rows !== latest || shown.view !== view)) setShown({ view, rows: latest });
  const { rows, held } = holding ? holdRows(shown.rows, latest) : { rows: latest, held: 0 };

  function release() {
    setShown({ view, rows: latest });
    window.scrollTo({ top: 0 });
  }

  return (
    <div onPointerMove={() => setPointedAt(true)} onPointerLeave={() => setPointedAt(false)}>
      <div aria-live="polite" className="sticky top-16 z-10 flex h-0 justify-center md:top-3">
        <NewItems count={held} icon={ArrowUp} className="mt-1" onClick={release} />
      </div>
      {children(rows)}
    </div>
  );
}
