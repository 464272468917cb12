import clsx from "clsx";
import { Info, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { TONE_TEXT, type Tone } from "./tone";

interface Props {
  tone?: Tone;
  title?: ReactNode;
  action?: ReactNode;
  children?: ReactNode;
}

/** Something the reader should know about the figures around it, or an error. */
export function Notice({ tone = "neutral", title, action, children }: Props) {
  const Icon = tone === "waiting" || tone === "failed" || tone === "blocked" ? TriangleAlert : Info;
  return (
    <div
      role={tone === "failed" ? "alert" : undefined}
      className={clsx(
        "flex items-start gap-2 rounded-md border border-current/20 bg-current/5 px-3 py-2",
        TONE_TEXT[tone],
      )}
    >
      <Icon className="h-5 w-3.5 shrink-0" />
      <div className="wrap-anywhere min-w-0 flex-1 text-text">
        {title && <p className="font-medium">{title}</p>}
        {children}
      </div>
      {action && <div className="-my-0.5 shrink-0 text-text">{action}</div>}
    </div>
  );
}

/** What the server found wrong with a setting. */
export function Warnings({ warnings }: { warnings?: string[] }) {
  return warnings?.map((warning) => (
    <Notice key={warning} tone="waiting">
      {warning}
    </Notice>
  ));
}
