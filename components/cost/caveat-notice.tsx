import type { ReactNode } from "react";
import { Notice } from "@/components/ui/notice";
import { type CaveatTotal, describeCaveat } from "@/lib/model/cost-caveat";

/** Says why the totals beside it are bounds, if they are. */
export function CaveatNotice({ caveats, children }: { caveats: readonly CaveatTotal[]; children?: ReactNode }) {
  if (caveats.length === 0) return null;
  return (
    <Notice title="These totals are not exact">
      {caveats.map((caveat) => (
        <p key={caveat.kind}>{describeCaveat(caveat)}</p>
      ))}
      {children}
    </Notice>
  );
}
