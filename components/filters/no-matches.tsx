"use client";

import { CalendarX, Inbox, SearchX } from "lucide-react";
import type { ReactNode } from "react";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { useActivity } from "@/lib/client/use-activity";
import { useFilters } from "@/lib/client/use-filters";

interface Props {
  /** In the plural, as in "No sessions yet". */
  things: string;
  /** Clears the page's own filters. Pass it only while some are set. */
  onClear?: () => void;
  /** What would make some appear. */
  children?: ReactNode;
}

/** An empty list: either the filters hide everything, or nothing was recorded. */
export function NoMatches({ things, onClear, children }: Props) {
  const { narrowed, clear, isBackwards } = useFilters();
  const { lastAt } = useActivity();
  if (isBackwards) return <EmptyState icon={CalendarX} title="This period ends before it starts" />;
  if (lastAt === undefined) return null;
  if (lastAt === null || (!narrowed && !onClear)) {
    return (
      <EmptyState icon={Inbox} title={`No ${things} yet`}>
        {children}
      </EmptyState>
    );
  }
  function clearAll() {
    clear();
    onClear?.();
  }
  return (
    <EmptyState
      icon={SearchX}
      title={`No ${things} match these filters`}
      action={<Button onClick={clearAll}>Clear filters</Button>}
    />
  );
}
