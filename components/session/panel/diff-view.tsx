import clsx from "clsx";
import { useMemo, useState } from "react";
import { Button } from "@/components/ui/button";
import { Pieces, useNeedle } from "@/components/ui/highlight";
import { splitAcross } from "@/lib/common/shown-text";
import { formatCount } from "@/lib/display/format";
import type { DiffLine } from "@/lib/model/detail";
import { diffSides } from "@/lib/model/diff-sides";

const LINES_AT_ONCE = 300;
/** A minified file is one line. */
const MAX_LINE_CHARS = 2000;

const LOOKS = {
  added: { sign: "+", tint: "bg-ok/10", Text: "ins" },
  removed: { sign: "−", tint: "bg-failed/10", Text: "del" },
  same: { sign: "", tint: "", Text: "span" },
  gap: { sign: "⋯", tint: "bg-subtle", Text: "span" },
} as const;

/** The lines that hold a match, cut at it. A match may run over several lines of the old text or of the new. */
function matchedLines(lines: DiffLine[], needle: string): Map<DiffLine, string[]> {
  const matched = new Map<DiffLine, string[]>();
  for (const side of needle ? diffSides(lines) : []) {
    const texts = side.map(({ text }) => text);
    splitAcross(texts, "\n", needle).forEach((pieces, index) => {
      if (pieces.length > 1) matched.set(side[index] as DiffLine, pieces);
    });
  }
  return matched;
}

function Line({ change, text, line, pieces }: DiffLine & { pieces?: string[] }) {
  const { sign, tint, Text } = LOOKS[change];
  return (
    <div className={clsx("flex pr-2", tint)}>
      {line !== undefined && <span className="w-10 shrink-0 select-none text-right text-muted">{line}</span>}
      <span className="w-6 shrink-0 select-none text-center text-muted">{sign}</span>
      <Text className="wrap-anywhere min-w-0 whitespace-pre-wrap no-underline [tab-size:2]">
        {pieces ? <Pieces pieces={pieces} /> : text.slice(0, MAX_LINE_CHARS)}
        {!pieces && text.length > MAX_LINE_CHARS && (
          <i> … and {formatCount(text.length - MAX_LINE_CHARS)} more characters</i>
        )}
      </Text>
    </div>
  );
}

export function DiffView({ lines }: { lines: DiffLine[] }) {
  const needle = useNeedle();
  const matched = useMemo(() => matchedLines(lines, needle), [lines, needle]);
  const [more, setMore] = useState(0);
  const limit =
    Math.max(
      0,
      lines.findIndex((line) => matched.has(line)),
    ) +
    LINES_AT_ONCE +
    more;
  const count = (change: DiffLine["change"]) => formatCount(lines.filter((line) => line.change === change).length);
  return (
    <div className="overflow-hidden rounded-md border text-xs">
      <div className="font-mono leading-5">
        {lines.slice(0, limit).map((line, index) => (
          // biome-ignore lint/suspicious/noArrayIndexKey: lines have no identity but their place.
          <Line key={index} {...line} pieces={matched.get(line)} />
        ))}
      </div>
      <div className="flex h-7 items-center justify-between border-t bg-page pr-0.5 pl-3 text-muted">
        {count("added")} added, {count("removed")} removed
        {lines.length > limit && (
          <Button variant="ghost" size="sm" onClick={() => setMore(more + LINES_AT_ONCE)}>
            Show more of {formatCount(lines.length)} lines
          </Button>
        )}
      </div>
    </div>
  );
}
