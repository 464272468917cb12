"use client";

import clsx from "clsx";
import { useMemo, useState } from "react";
import stripAnsi from "strip-ansi";
import { formatCount } from "@/lib/display/format";
import { Button } from "./button";
import { CopyButton } from "./copy-button";

/** Laying out megabytes of text at once freezes a page, so long text is shown a piece at a time. */
const FIRST_CHARS = 10_000;
const MORE_CHARS = 100_000;

interface Props {
  text: string;
  /** Says what the text is, as in "Copy command". */
  label?: string;
  className?: string;
}

/** Text shown as text, without terminal colour codes. Copy always takes all of it. */
export function CodeBlock({ text, label = "text", className }: Props) {
  const [limit, setLimit] = useState(FIRST_CHARS);
  const shown = useMemo(() => stripAnsi(text.slice(0, limit)), [text, limit]);
  return (
    <div className={clsx("relative min-w-0 rounded-md border bg-page text-left", className)}>
      <pre
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard.
        tabIndex={0}
        className="wrap-anywhere max-h-96 overflow-auto whitespace-pre-wrap rounded-md py-2 pr-10 pl-3 font-mono text-xs leading-5"
      >
        {shown || " "}
      </pre>
      <div className="absolute top-1.5 right-2 flex print:hidden">
        <CopyButton text={text} label={`Copy ${label}`} />
      </div>
      {text.length > limit && (
        <div className="flex items-center justify-between border-t py-1 pr-1 pl-3 text-muted text-xs">
          First {formatCount(limit)} of {formatCount(text.length)} characters
          <Button variant="ghost" size="sm" onClick={() => setLimit(limit + MORE_CHARS)}>
            Show more
          </Button>
        </div>
      )}
    </div>
  );
}

/** An id, path or command within a line. */
export function Code({ children }: { children: string }) {
  return <code className="wrap-anywhere rounded-sm bg-subtle px-1 py-0.5 font-mono text-xs">{children}</code>;
}
