"use client";

import { SearchX } from "lucide-react";
import { CodeBlock } from "@/components/ui/code-block";
import { EmptyState } from "@/components/ui/empty-state";
import { QueryState } from "@/components/ui/query-state";
import { PanelSection, SidePanel } from "@/components/ui/side-panel";
import { useMe } from "@/lib/client/accounts/use-me";
import { useApi } from "@/lib/client/use-api";
import { useSelectedItem } from "@/lib/client/use-coverage";
import { useFilters } from "@/lib/client/use-filters";
import { kindLabel, occasionOf } from "@/lib/display/coverage";
import { formatCount, formatProject, plural } from "@/lib/display/format";
import type { CoveredItem, PersonCoverage } from "@/lib/model/api/coverage";
import { PersonRow } from "./person-coverage";
import { RequireButton, RequirementNotice } from "./requirements";

/** A member's list lacks those who did not work in the period, so it cannot speak for everyone. */
function answerOf({ people: { has, without, unknown } }: CoveredItem, isMember: boolean): string {
  const all = has + without + unknown;
  if (all === 0) return "Nobody worked where it applies in this period.";
  if (has === all && !isMember) return `Everyone has it: ${plural(all, "person", "people")}.`;
  return [
    `${formatCount(has)} of ${plural(all, "person", "people")} ${has === 1 ? "has" : "have"} it.`,
    without > 0 && `${plural(without, "is", "are")} without it.`,
    unknown > 0 && `${plural(unknown, "is", "are")} unknown.`,
  ]
    .filter(Boolean)
    .join(" ");
}

function ItemDetail({ item, people }: { item: CoveredItem; people: PersonCoverage[] }) {
  const isMember = useMe().me?.role === "member";
  return (
    <>
      {item.text !== null && <CodeBlock text={item.text} label={kindLabel(item.kind)} />}
      {item.required.map((requirement) => (
        <RequirementNotice key={requirement.project} requirement={requirement} />
      ))}
      <div>
        <p className="font-semibold">{answerOf(item, isMember)}</p>
        {isMember && (
          <p className="text-muted text-xs">
            From your own sessions and shared ones. An owner or a reviewer sees the whole team.
          </p>
        )}
        {item.projects && (
          <p className="wrap-anywhere text-muted text-xs">
            Of those who worked in {item.projects.map(formatProject).join(", ")}. Other projects are not counted.
          </p>
        )}
      </div>
      <PanelSection title="People">
        <ul aria-label="People">
          {people.map((person) => (
            <PersonRow key={person.personId} person={person} />
          ))}
        </ul>
      </PanelSection>
    </>
  );
}

export function SelectedItem() {
  const { selection, select } = useSelectedItem();
  const params = { ...useFilters().params, ...selection };
  const query = useApi("/api/v1/coverage/item", params, { enabled: selection !== null, keepPrevious: false });
  if (!selection) return null;
  const item = query.data?.item;
  return (
    <SidePanel
      title={item ? kindLabel(item.kind) : "Who has it"}
      subtitle={item && occasionOf(item)}
      actions={item && <RequireButton item={item} />}
      onClose={() => select(null)}
    >
      <QueryState query={query} className="flex flex-col gap-4">
        {(found) =>
          found.item ? (
            <ItemDetail item={found.item} people={found.people} />
          ) : (
            <EmptyState icon={SearchX} title="It is unknown who has this">
              No recorded settings that you may read hold it. It may come from a flag such as --settings, or be older
              than this period.
            </EmptyState>
          )
        }
      </QueryState>
    </SidePanel>
  );
}
