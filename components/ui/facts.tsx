import type { ReactNode } from "react";
import { Term } from "./tooltip";

interface Props {
  /** Values by their labels. An empty one is left out. */
  of?: Record<string, ReactNode>;
  /** What some of the labels mean, on hover. */
  definitions?: Record<string, string>;
  /** A <Fact> each, where the labels are data and may repeat. */
  children?: ReactNode;
}

/** Labels and their values in two columns. */
export function Facts({ of = {}, definitions, children }: Props) {
  return (
    <dl className="grid grid-cols-[max-content_minmax(0,1fr)] gap-x-6 gap-y-1.5">
      {Object.entries(of).map(
        ([label, value]) =>
          !!value && (
            <Fact key={label} label={<Term definition={definitions?.[label]}>{label}</Term>}>
              {value}
            </Fact>
          ),
      )}
      {children}
    </dl>
  );
}

export function Fact({ label, children }: { label: ReactNode; children: ReactNode }) {
  return (
    <>
      <dt className="text-muted">{label}</dt>
      <dd className="wrap-anywhere">{children}</dd>
    </>
  );
}
