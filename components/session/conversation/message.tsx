import { PanelRight } from "lucide-react";
import { Button, IconButton } from "@/components/ui/button";
import { ModelChip } from "@/components/ui/model-chip";
import { Money } from "@/components/ui/money";
import { type Batch, useMessage } from "@/lib/client/timeline/use-message";
import { formatClock, formatDateTime } from "@/lib/display/format";
import { summaryOf, titleOf } from "@/lib/display/timeline/labels";
import { ADVISOR, isPrompt, type Span } from "@/lib/model/span";
import { Disclosure } from "../disclosure";
import Markdown from "../markdown";
import { PlainText } from "../panel/section-view";
import { SpanIcon } from "../span-icon";
import { StatusBadge } from "../span-label";

interface Props {
  sessionId: string;
  span: Span;
  batch: Batch;
  onOpen: () => void;
}

/** A prompt or a reply. Its one-line summary stands in until the rest arrives. */
export function Message({ sessionId, span, batch, onOpen }: Props) {
  const { data, isError, refetch } = useMessage(sessionId, span, batch);
  const isUser = isPrompt(span);
  const text = data?.text ?? summaryOf(span);
  return (
    <div className={isUser ? "mt-4 mb-1 rounded-md border bg-page px-3 pt-1 pb-2.5" : "px-3 pt-1 pb-2"}>
      <div className="flex min-h-7 flex-wrap items-center gap-x-2 text-muted text-xs">
        <SpanIcon span={span} />
        <span className="font-medium text-text">{isUser || span.name === ADVISOR ? titleOf(span) : "Claude"}</span>
        {!isUser && span.model && <ModelChip model={span.model} />}
        <span title={formatDateTime(span.startMs)} className="tabular-nums">
          {formatClock(span.startMs)}
        </span>
        <StatusBadge span={span} />
        <span className="ml-auto">{isUser && span.costUsd !== undefined && <Money usd={span.costUsd} />}</span>
        <IconButton size="sm" icon={PanelRight} label="Show details" onClick={onOpen} />
      </div>
      <div className="flex flex-col gap-1 text-base leading-5.5">
        {data?.thinking && (
          <Disclosure label="Thinking">
            <div className="border-l-2 pl-3 text-muted text-sm">
              <Markdown text={data.thinking} />
            </div>
          </Disclosure>
        )}
        {text === "" && <p className="text-muted">No text is stored.</p>}
        {text !== "" && (isUser ? <PlainText text={text} /> : <Markdown text={text} />)}
        {isError && (
          <Button size="sm" className="self-start" onClick={() => refetch()}>
            Could not load the full text. Retry
          </Button>
        )}
      </div>
    </div>
  );
}
