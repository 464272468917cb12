import type { ReactNode } from "react";
import { Count } from "@/components/ui/count";
import { Money } from "@/components/ui/money";
import { Term } from "@/components/ui/tooltip";
import { useViewParams } from "@/lib/client/timeline/use-view-params";
import { formatDuration, formatPercent, formatUsd, plural } from "@/lib/display/format";
import type { SessionDetail } from "@/lib/model/api/sessions";
import { describeCaveat } from "@/lib/model/cost-caveat";

function Figure({ label, definition, children }: { label: string; definition?: string; children: ReactNode }) {
  return (
    <div className="min-w-0">
      <dt className="whitespace-nowrap text-muted text-xs">
        <Term definition={definition}>{label}</Term>
      </dt>
      <dd className="font-semibold text-lg tabular-nums tracking-tight">{children}</dd>
    </div>
  );
}

/** Opens the panel that explains a figure. */
function Why({ panel, title }: { panel: "breakdown" | "timing"; title: string }) {
  const [params, setParams] = useViewParams();
  const history = params[panel] && params.span === null ? "replace" : "push";
  return (
    <button
      type="button"
      aria-label={`Why? ${title}`}
      className="link min-h-6 font-normal text-xs tracking-normal"
      onClick={() => setParams({ breakdown: null, timing: null, span: null, [panel]: true }, { history })}
    >
      Why?
    </button>
  );
}

export function SessionFigures({ session }: { session: SessionDetail }) {
  const [, setParams] = useViewParams();
  const unitemised = session.unitemisedUsd
    ? ` Of it, ${formatUsd(session.unitemisedUsd)} is unitemised: in Claude Code's own total, but in no listed request.`
    : "";
  const problems = (count: number, show: "blocks" | "failedCalls", noun: string, color: string) =>
    count > 0 && session.readable ? (
      <button
        type="button"
        aria-label={`Show ${plural(count, noun)}`}
        className={`min-w-6 text-left hover:underline ${color}`}
        onClick={() => setParams({ show: [show], zoom: null })}
      >
        <Count value={count} />
      </button>
    ) : (
      <Count value={count} />
    );
  return (
    <dl className="grid grid-cols-[repeat(4,auto)] max-sm:w-full gap-x-3 gap-y-2 sm:flex sm:flex-wrap sm:gap-x-4 2xl:gap-x-8">
      <Figure
        label="Active time"
        definition="Time spent in turns, without the pauses between them or the waits for a person."
      >
        <span className="flex flex-wrap items-baseline gap-x-1.5">
          {formatDuration(session.activeMs)}
          {session.activeMs > 0 && session.readable && <Why panel="timing" title="Where the time went" />}
        </span>
      </Figure>
      <Figure
        label="Cost"
        definition={`At list prices or your own rates, which a subscription does not bill. It includes subagents.${unitemised} ${session.caveats.map(describeCaveat).join(" ")}`.trimEnd()}
      >
        <span className="flex flex-wrap items-baseline gap-x-1.5">
          <Money usd={session.costUsd} incomplete={session.unpricedTokens > 0} caveats={session.caveats} />
          {!!session.costUsd && session.readable && <Why panel="breakdown" title="Where the money went" />}
        </span>
      </Figure>
      <Figure label="Cache hits" definition="The share of prompt tokens that were read from the cache.">
        {formatPercent(session.cacheHitRate)}
      </Figure>
      <Figure label="Prompts">
        <Count value={session.prompts} />
      </Figure>
      <Figure label="Tool calls">
        <Count value={session.toolCalls} />
      </Figure>
      <Figure label="Subagents">
        <Count value={session.subagents} />
      </Figure>
      <Figure label="Failed calls">
        {problems(session.failedToolCalls, "failedCalls", "failed call", "text-failed")}
      </Figure>
      <Figure label="Blocks">{problems(session.blocks, "blocks", "block", "text-blocked")}</Figure>
    </dl>
  );
}
