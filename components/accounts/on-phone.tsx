import type { ReactNode } from "react";

/** A second line in a cell, for what the columns with `hideBelow: "sm"` would have said. */
export const OnPhone = ({ children }: { children: ReactNode }) => (
  <div className="wrap-anywhere @lg:hidden whitespace-normal text-muted text-xs">{children}</div>
);
