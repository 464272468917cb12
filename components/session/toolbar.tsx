import type { LucideIcon } from "lucide-react";
import { Ban, ChevronsDownUp, ChevronsUpDown, CircleX, ListFilter } from "lucide-react";
import { useMemo } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { Checkbox } from "@/components/ui/input";
import { Popover } from "@/components/ui/popover";
import { Tabs } from "@/components/ui/tabs";
import { ROW_FILTER_NAMES, ROW_FILTERS } from "@/lib/client/timeline/rows";
import { isBlocked, isFailed } from "@/lib/client/timeline/tree";
import type { Timeline } from "@/lib/client/timeline/use-timeline";
import { formatCount, optionsOf } from "@/lib/display/format";
import { FindBox } from "./find-box";
import type { RowsProps } from "./waterfall/waterfall";

const VIEWS = optionsOf({ timeline: "Timeline", conversation: "Conversation", changes: "Changes", context: "Context" });

function KindFilter({ timeline: { spans, params, setParams } }: { timeline: Timeline }) {
  const { show } = params;
  return (
    <Popover
      icon={ListFilter}
      label={show.length > 0 ? `Filter (${show.length})` : "Filter"}
      className="w-72 px-3 py-2"
    >
      {() => (
        <fieldset aria-label="Show only" className="flex flex-col">
          {ROW_FILTER_NAMES.map((name) => (
            <div key={name} className="flex items-center justify-between">
              <Checkbox
                label={ROW_FILTERS[name].label}
                className="h-7 flex-1"
                checked={show.includes(name)}
                onChange={({ target }) =>
                  setParams({ show: target.checked ? [...show, name] : show.filter((other) => other !== name) })
                }
              />
              <span className="text-muted text-xs tabular-nums">
                {formatCount(spans.filter(ROW_FILTERS[name].test).length)}
              </span>
            </div>
          ))}
        </fieldset>
      )}
    </Popover>
  );
}

function JumpButton({
  label,
  hotkey,
  ...button
}: {
  icon: LucideIcon;
  label: string;
  hotkey: string;
  onClick(): void;
}) {
  return (
    <Button variant="ghost" title={`${label} (${hotkey})`} className="relative" {...button}>
      <span className="@max-3xl:sr-only">{label}</span>
    </Button>
  );
}

export function Toolbar(props: RowsProps) {
  const { timeline, actions } = props;
  const { spans, loadingSession, rows, params, setParams } = timeline;
  const [hasBlocks, hasFailures] = useMemo(
    () =>
      loadingSession
        ? [loadingSession.blocks > 0, loadingSession.failedToolCalls > 0]
        : [spans.some(isBlocked), spans.some(isFailed)],
    [spans, loadingSession],
  );
  const hasRows = params.view === "timeline" || params.view === "conversation";
  const anyFolded = rows.some(({ node, open }) => open === false && !node.parent);
  return (
    <div className="@container flex flex-wrap items-center gap-2 border-b p-2 print:hidden">
      <Tabs
        label="View"
        variant="segmented"
        tabs={VIEWS}
        value={params.view}
        onChange={(view) => setParams({ view })}
      />
      {hasRows && <FindBox {...props} />}
      {hasRows && <KindFilter timeline={timeline} />}
      <fieldset disabled={loadingSession !== undefined} className="ml-auto flex items-center">
        {hasBlocks && <JumpButton icon={Ban} label="Next block" hotkey="b" onClick={() => actions.jumpToBlock(1)} />}
        {hasFailures && (
          <JumpButton icon={CircleX} label="Next failure" hotkey="f" onClick={() => actions.jumpToFailure(1)} />
        )}
        {params.view === "timeline" && (
          <IconButton
            icon={anyFolded ? ChevronsUpDown : ChevronsDownUp}
            label={anyFolded ? "Unfold all" : "Fold all"}
            onClick={() => actions.setAllOpen(anyFolded)}
          />
        )}
      </fieldset>
    </div>
  );
}
