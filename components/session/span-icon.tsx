import clsx from "clsx";
import {
  ArrowLeftRight,
  Bell,
  Bot,
  FilePen,
  FileText,
  FoldVertical,
  Globe,
  ListChecks,
  type LucideIcon,
  MessagesSquare,
  Milestone,
  Plug,
  RotateCw,
  Search,
  Sparkle,
  SquareSlash,
  SquareTerminal,
  User,
  Webhook,
  Wrench,
} from "lucide-react";
import { modelColor } from "@/components/ui/model-chip";
import type { Span, SpanKind } from "@/lib/model/span";

export const KIND_ICONS: Record<SpanKind, LucideIcon> = {
  prompt: User,
  queued: User,
  response: Sparkle,
  tool: Wrench,
  subagent: Bot,
  switch: ArrowLeftRight,
  resume: RotateCw,
  compaction: FoldVertical,
  hook: Webhook,
  event: Milestone,
};

const NAMED_ICONS: [RegExp, LucideIcon][] = [
  [/^tool:mcp__/, Plug],
  [/^tool:(Bash|PowerShell)/, SquareTerminal],
  [/^tool:Read$/, FileText],
  [/^tool:(\w*Edit|Write)$/, FilePen],
  [/^tool:(Grep|Glob|LS|ToolSearch)$/, Search],
  [/^tool:Web/, Globe],
  [/^tool:(Agent|Task)$/, Bot],
  [/^tool:(Todo|Task)/, ListChecks],
  [/^(prompt:command|tool:Skill)$/, SquareSlash],
  [/^(prompt:message|queued:message|event:Message)$/, MessagesSquare],
  [/^((prompt|queued):notification|event:Notification)$/, Bell],
];

export function SpanIcon({ span, className }: { span: Span; className?: string }) {
  const Icon = NAMED_ICONS.find(([pattern]) => pattern.test(`${span.kind}:${span.name}`))?.[1] ?? KIND_ICONS[span.kind];
  const style = span.kind === "response" ? { color: modelColor(span.model) } : undefined;
  return <Icon style={style} className={clsx("size-3.5 shrink-0 text-muted", className)} />;
}
