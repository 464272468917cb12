import { type BarItem, BarList } from "@/components/ui/bar-list";
import { Card } from "@/components/ui/card";
import { EmptyState } from "@/components/ui/empty-state";
import { modelColor } from "@/components/ui/model-chip";
import { useProjectName } from "@/lib/client/use-names";
import { sumOf } from "@/lib/common/lists";
import { formatModel, formatPercent, plural } from "@/lib/display/format";
import { sessionHref } from "@/lib/display/links";
import { whereLabel } from "@/lib/display/sessions/title";
import type { LimitUse } from "@/lib/model/api/limits";
import { CAUSE_LABELS } from "@/lib/model/cost";

const ROWS = 8;
const REST_COLOR = "var(--color-series-other)";

function Shares({ label, items }: { label: string; items: BarItem[] }) {
  const rest = items.length > ROWS ? items.slice(ROWS - 1) : [];
  const others = {
    key: ":rest",
    label: `${rest.length} more`,
    value: sumOf(rest, (item) => item.value),
    color: REST_COLOR,
  };
  return (
    <div className="min-w-0 flex-1 basis-64">
      <h3 className="mb-1 font-medium text-muted text-xs">{label}</h3>
      <BarList
        label={label}
        items={rest.length > 0 ? [...items.slice(0, ROWS - 1), others] : items}
        formatValue={formatPercent}
      />
    </div>
  );
}

/** Which sessions, models and avoidable cache writes used a window. */
export function UseSplit({ use: { sessions, models, avoidable, unpricedTokens } }: { use: LimitUse }) {
  const projectName = useProjectName();
  return (
    <Card
      title="What used it"
      description="An estimate: shares of your use recorded here, weighted by price. Use elsewhere, such as claude.ai or another machine, also counts against the limit."
      footer={unpricedTokens > 0 && `Leaves out ${plural(unpricedTokens, "token")} of models that have no price.`}
    >
      {sessions.length === 0 ? (
        <EmptyState title="No use of yours was recorded in this window" />
      ) : (
        <div className="flex flex-wrap gap-x-6 gap-y-4">
          <Shares
            label="Sessions"
            items={sessions.map(({ id, title, project, share }) => ({
              key: id,
              label: whereLabel({ project, sessionTitle: title }, projectName),
              value: share,
              href: sessionHref(id),
            }))}
          />
          <Shares
            label="Models"
            items={models.map(({ model, share }) => ({
              key: model,
              label: formatModel(model),
              value: share,
              color: modelColor(model),
            }))}
          />
          <Shares
            label="Avoidable cache writes"
            items={avoidable.map(({ cause, share: value }) =>
              cause
                ? { key: cause, label: CAUSE_LABELS[cause], value }
                : { key: ":other", label: "All other use", value, color: REST_COLOR },
            )}
          />
        </div>
      )}
    </Card>
  );
}
