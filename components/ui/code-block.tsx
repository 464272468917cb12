"use client";

import clsx from "clsx";
import { useMemo, useState } from "react";
import stripAnsi from "strip-ansi";
import { splitAtShown } from "@/lib/common/shown-text";
import { formatCount } from "@/lib/display/format";
import { Button } from "./button";
import { CopyButton } from "./copy-button";
import { Highlighted, useNeedle } from "./highlight";

/** Laying out megabytes of text at once freezes a page, so long text is shown a piece at a time. */
const FIRST_CHARS = 10_000;
const MORE_CHARS = 100_000;

/** The piece to show first: from the start, or around a match that is too far down for that. */
function firstPiece(text: string, needle: string): { start: number; end: number } {
  const [before = "", match] = needle ? splitAtShown(text, needle, 1) : [];
  if (match === undefined) return { start: 0, end: FIRST_CHARS };
  const start = before.length < MORE_CHARS ? 0 : before.length - FIRST_CHARS;
  return { start, end: before.length + match.length + FIRST_CHARS };
}

interface Props {
  text: string;
  /** Says what the text is, as in "Copy command". */
  label?: string;
  className?: string;
}

/** Text shown as text, without terminal colour codes. Copy always takes all of it. */
export function CodeBlock({ text, label = "text", className }: Props) {
  const needle = useNeedle();
  const plain = useMemo(() => stripAnsi(text), [text]);
  const piece = useMemo(() => firstPiece(plain, needle), [plain, needle]);
  const [more, setMore] = useState({ before: 0, after: 0 });
  const [start, end] = [Math.max(0, piece.start - more.before), Math.min(plain.length, piece.end + more.after)];
  return (
    <div className={clsx("relative min-w-0 rounded-md border bg-page text-left", className)}>
      <pre
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a region that scrolls must be reachable by keyboard.
        tabIndex={0}
        className="wrap-anywhere max-h-96 overflow-auto whitespace-pre-wrap rounded-md py-2 pr-10 pl-3 font-mono text-xs leading-5"
      >
        <Highlighted text={plain.slice(start, end) || " "} />
      </pre>
      <div className="absolute top-1.5 right-2 flex print:hidden">
        <CopyButton text={text} label={`Copy ${label}`} />
      </div>
      {end - start < plain.length && (
        <div className="flex items-center border-t py-1 pr-1 pl-3 text-muted text-xs">
          <span className="flex-1">
            {start > 0 ? formatCount(end - start) : `First ${formatCount(end)}`} of {formatCount(plain.length)}{" "}
            characters
          </span>
          {start > 0 && (
            <Button variant="ghost" size="sm" onClick={() => setMore({ ...more, before: more.before + MORE_CHARS })}>
              Show earlier
            </Button>
          )}
          {end < plain.length && (
            <Button variant="ghost" size="sm" onClick={() => setMore({ ...more, after: more.after + MORE_CHARS })}>
              Show more
            </Button>
          )}
        </div>
      )}
    </div>
  );
}

/** An id, path or command within a line. */
export function Code({ children }: { children: string }) {
  return <code className="wrap-anywhere rounded-sm bg-subtle px-1 py-0.5 font-mono text-xs">{children}</code>;
}
