"use client";

import { useState } from "react";
import { FormDialog } from "@/components/ui/form-dialog";
import { Field, Input } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import { localTimeZone } from "@/lib/client/time-zone";
import { useApi } from "@/lib/client/use-api";
import { useEditSetting } from "@/lib/client/use-edit-setting";
import { optionsOf } from "@/lib/display/format";
import type { Budget, BudgetStatus, Budgets } from "@/lib/model/api/budgets";

export const BUDGETS_PATH = "/api/v1/budgets";

export interface BudgetEdit {
  /** Absent for a new one. */
  budget?: BudgetStatus;
  remove?: true;
}

const SCOPES = optionsOf({ team: "The whole team", project: "A project", person: "A person" });

const PERIODS = optionsOf({ month: "Calendar month", week: "Week, from Monday" });

function ProjectField() {
  const { data } = useApi("/api/v1/facets", { facet: "project" }, { live: false });
  return (
    <Field label="Project">
      <Input name="target" required list="budget-projects" autoComplete="off" placeholder="github.com/acme/shop" />
      <datalist id="budget-projects">
        {data?.items.map(({ value }) => (
          <option key={value} value={value} />
        ))}
      </datalist>
    </Field>
  );
}

function PersonField() {
  const { data } = useApi("/api/v1/people", { limit: 1000 }, { live: false });
  const options = data?.items.map(({ id, name }) => ({ value: id, label: name })) ?? [];
  return (
    <Field label="Person">
      <Select name="target" required options={options} />
    </Field>
  );
}

function ScopeFields() {
  const [scope, setScope] = useState<Budget["scope"]>("team");
  return (
    <>
      <Field label="For">
        <Select name="scope" options={SCOPES} value={scope} onChange={setScope} />
      </Field>
      {scope === "project" && <ProjectField />}
      {scope === "person" && <PersonField />}
      <Field label="Period">
        <Select name="period" options={PERIODS} />
      </Field>
    </>
  );
}

/** The form for an existing budget has no scope, period or target, and that budget supplies them. */
type Fields = Pick<Budget, "scope" | "period"> & { target?: string; timeZone?: string; amountUsd: string };

const asStored = ({ scope, target, period, amountUsd }: Budget): Budget => ({ scope, target, period, amountUsd });

export function BudgetDialog({ budget, remove, all, onClose }: BudgetEdit & { all: Budgets; onClose: () => void }) {
  const editSetting = useEditSetting(BUDGETS_PATH);
  // As it was on opening, which is what the field shows.
  const [opened] = useState(all);
  const zone = opened.items.length > 0 ? opened.timeZone : localTimeZone();

  function save({ timeZone = zone, amountUsd, ...fields }: Fields) {
    const old = budget ? [asStored(budget)] : [];
    const wanted = remove ? [] : [{ target: null, ...old[0], ...fields, amountUsd: Number(amountUsd) }];
    return editSetting({ from: { timeZone: opened.timeZone, budgets: old }, to: { timeZone, budgets: wanted } });
  }

  const description = budget && `${budget.name}, by ${budget.period}.`;
  if (remove)
    return (
      <FormDialog
        danger
        title="Remove this budget?"
        verb="Remove"
        description={description}
        onClose={onClose}
        submit={save}
      />
    );
  return (
    <FormDialog
      title={budget ? "Change budget" : "Add budget"}
      verb="Save"
      description={description}
      onClose={onClose}
      submit={save}
    >
      {!budget && <ScopeFields />}
      <Field label="Amount in US dollars">
        <Input name="amountUsd" type="number" required min="0.01" step="0.01" defaultValue={budget?.amountUsd} />
      </Field>
      <Field label="Time zone" hint="One for all budgets.">
        <Input name="timeZone" required defaultValue={zone} />
      </Field>
    </FormDialog>
  );
}
