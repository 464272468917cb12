import clsx from "clsx";
import { type ReactNode, useId } from "react";

interface Props {
  /** Also names the card as a region. */
  title?: ReactNode;
  description?: ReactNode;
  actions?: ReactNode;
  /** Lets a table or list run to the edges. */
  flush?: boolean;
  footer?: ReactNode;
  className?: string;
  children: ReactNode;
}

export function Card({ title, description, actions, flush, footer, className, children }: Props) {
  const titleId = useId();
  return (
    <section
      aria-labelledby={title ? titleId : undefined}
      // A flex box does not grow by the table header that each new sheet repeats, and the next card would hide its end.
      className={clsx("flex min-w-0 break-inside-avoid flex-col rounded-md border bg-card print:block", className)}
    >
      {title && (
        <div className="flex flex-wrap items-center justify-between gap-x-4 gap-y-2 px-4 pt-3 pb-2">
          <div className="min-w-0 flex-1 basis-44">
            <h2 id={titleId} className="font-semibold leading-6">
              {title}
            </h2>
            {description && <div className="text-muted text-xs">{description}</div>}
          </div>
          {actions && <div className="flex flex-wrap items-center gap-2 print:hidden">{actions}</div>}
        </div>
      )}
      <div className={clsx("min-w-0 flex-1", !flush && ["px-4 pb-4", title ? "pt-1" : "pt-4"])}>{children}</div>
      {footer && <div className="border-t px-4 py-2 text-muted text-xs">{footer}</div>}
    </section>
  );
}
