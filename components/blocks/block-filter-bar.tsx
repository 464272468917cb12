"use client";

import { Chip } from "@/components/filters/chip";
import { FilterBar } from "@/components/filters/filter-bar";
import { TextFilter } from "@/components/filters/text-filter";
import { Checkbox } from "@/components/ui/input";
import { type Option, Select } from "@/components/ui/select";
import { useBlockFilters } from "@/lib/client/blocks/use-block-filters";
import { AFTERMATH_LABELS, BLOCKERS, KIND_LABELS } from "@/lib/display/blocks/labels";
import { optionsOf, sentenceCase } from "@/lib/display/format";
import { NO_VALUE } from "@/lib/model/facet";

const CHIPS = ["rule", "hook", "shape", "tool", "session"] as const;

interface AnyOfProps<Value extends string> {
  name: string;
  options: Option<Value>[];
  value: Value | null;
  onChange: (value: Value | null) => void;
}

function AnyOf<Value extends string>({ name, options, value, onChange }: AnyOfProps<Value>) {
  return (
    <Select<Value | "">
      aria-label={sentenceCase(name)}
      options={[{ value: "", label: `Any ${name}` }, ...options]}
      value={value ?? ""}
      onChange={(chosen) => onChange(chosen || null)}
    />
  );
}

export function BlockFilterBar() {
  const { values, setValues } = useBlockFilters();
  return (
    <FilterBar>
      <TextFilter label="Path or command" value={values.q} onChange={(q) => setValues({ q }, { history: "replace" })} />
      <AnyOf name="blocker" options={optionsOf(BLOCKERS)} value={values.by} onChange={(by) => setValues({ by })} />
      <AnyOf
        name="action"
        options={optionsOf(KIND_LABELS)}
        value={values.kind}
        onChange={(kind) => setValues({ kind })}
      />
      <AnyOf
        name="aftermath"
        options={optionsOf(AFTERMATH_LABELS)}
        value={values.aftermath}
        onChange={(aftermath) => setValues({ aftermath })}
      />
      <Checkbox
        label="Hide expected"
        className="px-1"
        checked={values.expected === false}
        onChange={(event) => setValues({ expected: event.target.checked ? false : null })}
      />
      {CHIPS.map((name) => (
        <Chip
          key={name}
          name={sentenceCase(name)}
          value={values[name] === NO_VALUE ? "Not named" : values[name] || null}
          onRemove={() => setValues({ [name]: null })}
        />
      ))}
    </FilterBar>
  );
}
