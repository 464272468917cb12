import { Bot, CircleDot, ListTree, type LucideIcon, MessageSquare, Sparkle, Webhook, Wrench } from "lucide-react";
import { Mark } from "@/components/ui/highlight";
import { RelativeTime } from "@/components/ui/relative-time";
import { Status } from "@/components/ui/status";
import { useProjectName } from "@/lib/client/use-names";
import { formatDateTime, sentenceCase } from "@/lib/display/format";
import { partLabel } from "@/lib/display/search";
import { whereLabel } from "@/lib/display/sessions/title";
import type { Match } from "@/lib/model/api/search";

const ICONS: Partial<Record<Match["kind"], LucideIcon>> = {
  session: ListTree,
  prompt: MessageSquare,
  response: Sparkle,
  tool: Wrench,
  subagent: Bot,
  hook: Webhook,
};

export const COVERED = "Search covers prompts, replies, the input and output of tools, block reasons, titles and ids.";

function usePlace(match: Match): string {
  const projectName = useProjectName();
  const { kind, name } = match;
  const row = kind === "tool" ? name : kind === "response" ? "Claude" : sentenceCase(name);
  return [match.part !== row && row, partLabel(match), whereLabel(match, projectName)].filter(Boolean).join(" · ");
}

export function MatchRow({ match }: { match: Match }) {
  const { kind, status, snippet } = match;
  const Icon = ICONS[kind] ?? CircleDot;
  return (
    <>
      <Icon className="h-5 w-4 shrink-0 text-muted" />
      <span className="min-w-0 flex-1">
        <span className="wrap-anywhere line-clamp-2 sm:line-clamp-1">
          {snippet.before}
          <Mark>{snippet.match}</Mark>
          {snippet.after}
        </span>
        <span className="block truncate text-muted text-xs">{usePlace(match)}</span>
      </span>
      <span className="flex items-center gap-2 self-start text-muted text-xs leading-5">
        {(status === "failed" || status === "blocked") && <Status status={status} />}
        <RelativeTime at={match.at} />
      </span>
    </>
  );
}

export function StillSearching({ at }: { at: string }) {
  return (
    <p role="status" aria-busy className="p-3 text-center text-muted">
      Still searching, now before {formatDateTime(at)}…
    </p>
  );
}
