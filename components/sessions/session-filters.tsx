import { Chip } from "@/components/filters/chip";
import { FilterBar } from "@/components/filters/filter-bar";
import { TextFilter } from "@/components/filters/text-filter";
import { Button } from "@/components/ui/button";
import { Select } from "@/components/ui/select";
import { useSessionSearch, useSessionView } from "@/lib/client/sessions/use-session-list";
import { sentenceCase } from "@/lib/display/format";
import { GAP_LABELS, SESSION_FLAGS, SESSION_STATUSES } from "@/lib/model/session-status";

const STATUS_OPTIONS = [
  { value: "any" as const, label: "Any status" },
  ...SESSION_STATUSES.map((value) => ({ value, label: sentenceCase(value) })),
];

export function SessionFilters() {
  const [{ status, has, gap, file }, setView] = useSessionView();
  const [q, setQ] = useSessionSearch();
  // The rest are about whole sessions, and do not narrow a search.
  const isSearch = Boolean(q?.trim());
  return (
    <FilterBar>
      <TextFilter label="Search sessions" value={q} onChange={setQ} />
      {gap && !isSearch && (
        <Chip name="Blind spot" value={sentenceCase(GAP_LABELS[gap])} onRemove={() => setView({ gap: null })} />
      )}
      <div hidden={isSearch} className="flex flex-wrap gap-2 xl:ml-auto">
        <TextFilter label="Changed file" value={file} onChange={(text) => setView({ file: text })} />
        <Select
          aria-label="Status"
          options={STATUS_OPTIONS}
          value={status ?? "any"}
          onChange={(value) => setView({ status: value === "any" ? null : value })}
        />
        {SESSION_FLAGS.map((flag) => (
          <Button
            key={flag}
            aria-label={`Has ${flag}`}
            aria-pressed={has.includes(flag)}
            onClick={() =>
              setView({ has: has.includes(flag) ? has.filter((other) => other !== flag) : [...has, flag] })
            }
          >
            <span className="max-sm:hidden">Has {flag}</span>
            <span className="sm:hidden">{sentenceCase(flag)}</span>
          </Button>
        ))}
      </div>
    </FilterBar>
  );
}
