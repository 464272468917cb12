import clsx from "clsx";
import { Ban, CircleX, DatabaseZap, Hand, PencilLine, SendToBack, Undo2 } from "lucide-react";
import type { ComponentProps } from "react";
import { Badge } from "@/components/ui/badge";
import { Highlighted } from "@/components/ui/highlight";
import { STATUSES } from "@/components/ui/status";
import { repeatsReply } from "@/lib/client/timeline/rows";
import type { SpanNode } from "@/lib/client/timeline/tree";
import { formatDuration, plural, sentenceCase } from "@/lib/display/format";
import { isRewrite, statusLabel, summaryOf, titleOf } from "@/lib/display/timeline/labels";
import type { Span } from "@/lib/model/span";
import { SpanIcon } from "./span-icon";

/** In a narrow row a badge is its icon alone. */
const COMPACT = "h-4.5! @max-md/label:px-1 @max-md/label:*:last:sr-only";

export function StatusBadge({ span, className }: { span: Span; className?: string }) {
  const label = statusLabel(span);
  if (span.status === "ok" && !label) return null;
  const status = span.hookOutcome === "blocked" ? "blocked" : span.status;
  const { tone, icon, label: usual } = STATUSES[span.deferred || span.rewound ? "interrupted" : status];
  return (
    <Badge tone={tone} icon={span.rewound ? Undo2 : icon} title={label ?? usual} className={className}>
      {label ?? usual}
    </Badge>
  );
}

function Note({ text, ...look }: { text: string } & ComponentProps<typeof Badge>) {
  return (
    <Badge title={text} className={COMPACT} {...look}>
      {text}
    </Badge>
  );
}

function Badges({ node, folded }: { node: SpanNode; folded: boolean }) {
  const { span, blocks, failures, rewrites, parallel } = node;
  return (
    <>
      {parallel?.index === 0 && (
        <span className="shrink-0 text-muted text-xs @max-md/label:sr-only">{parallel.count} in parallel</span>
      )}
      {span.background && <Note icon={SendToBack} text="Background" />}
      {span.rewritten && <Note tone="accent" icon={PencilLine} text="Input rewritten" />}
      {isRewrite(span) && (
        <Note
          tone="waiting"
          icon={DatabaseZap}
          text={`Cache write: ${sentenceCase(span.cacheCause ?? "").toLowerCase()}`}
        />
      )}
      {(span.waitMs ?? 0) >= 1000 && <Note tone="waiting" icon={Hand} text={`Waited ${formatDuration(span.waitMs)}`} />}
      <StatusBadge span={span} className={COMPACT} />
      {folded && rewrites > 0 && (
        <Badge tone="waiting" icon={DatabaseZap} title={plural(rewrites, "cache rewrite")} className="h-4.5!">
          {rewrites}
          <span className="sr-only"> cache rewrite</span>
        </Badge>
      )}
      {folded && blocks > 0 && (
        <Badge tone="blocked" icon={Ban} title={plural(blocks, "block")} className="h-4.5!">
          {blocks}
          <span className="sr-only"> blocked</span>
        </Badge>
      )}
      {folded && failures > 0 && (
        <Badge tone="failed" icon={CircleX} title={plural(failures, "failure")} className="h-4.5!">
          {failures}
          <span className="sr-only"> failed</span>
        </Badge>
      )}
    </>
  );
}

interface Props {
  node: SpanNode;
  folded: boolean;
  cwd: string | null;
  needle: string;
}

/** A span on one line: what it is, what it was about, and anything unusual. */
export function SpanLabel({ node, folded, cwd, needle }: Props) {
  const { span } = node;
  const summary = repeatsReply(node) ? "" : summaryOf(span, cwd);
  const isPrompt = span.kind === "prompt";
  const isCode = span.kind === "tool" || span.kind === "hook";
  return (
    <span className="@container/label relative flex min-w-0 flex-1 items-center gap-1.5">
      <SpanIcon span={span} />
      <span
        className={clsx(
          "max-w-[55%] shrink-0 truncate",
          isPrompt && summary && "sr-only",
          span.kind !== "response" && "font-medium",
          (span.kind === "event" || span.kind === "response") && "text-muted",
        )}
      >
        <Highlighted text={titleOf(span)} needle={needle} />
      </span>{" "}
      <span
        title={summary}
        className={clsx(
          "min-w-0 flex-1 truncate",
          isPrompt && "font-medium",
          isCode && "font-mono text-xs",
          span.kind === "event" && "text-muted",
        )}
      >
        <Highlighted text={summary} needle={needle} />
      </span>
      <Badges node={node} folded={folded} />
    </span>
  );
}
