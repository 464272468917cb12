"use client";

import { useState } from "react";
import { FormDialog } from "@/components/ui/form-dialog";
import { Checkbox, Field, Input } from "@/components/ui/input";
import { NameInput } from "@/components/ui/name-input";
import { Select } from "@/components/ui/select";
import { localTimeZone } from "@/lib/client/time-zone";
import { useApi } from "@/lib/client/use-api";
import { useEditSetting } from "@/lib/client/use-edit-setting";
import { optionsOf, sentenceCase } from "@/lib/display/format";
import type { Budget, BudgetStatus, Budgets } from "@/lib/model/api/budgets";

export const BUDGETS_PATH = "/api/v1/budgets";

export interface BudgetEdit {
  /** Absent for a new one. */
  budget?: BudgetStatus;
  remove?: true;
}

const SCOPES = optionsOf({ everyone: "Everyone", team: "A team", project: "A project", person: "A person" });

const PERIODS = optionsOf({ month: "Calendar month", week: "Week, from Monday" });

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
  const [scope, setScope] = useState<Fields["scope"]>("everyone");
  return (
    <>
      <Field label="For">
        <Select name="scope" options={SCOPES} value={scope} onChange={setScope} />
      </Field>
      {(scope === "team" || scope === "project") && (
        <Field label={sentenceCase(scope)}>
          <NameInput key={scope} kind={scope} name="target" required />
        </Field>
      )}
      {scope === "person" && <PersonField />}
      <Field label="Period">
        <Select name="period" options={PERIODS} />
      </Field>
    </>
  );
}

/** The form for an existing budget has no scope, period or target, and that budget supplies them. */
interface Fields extends Pick<Budget, "period"> {
  scope: Budget["scope"] | "everyone";
  target?: string;
  timeZone?: string;
  amountUsd: string;
  withoutSubscriptions?: string;
}

const asStored = ({ scope, target, period, amountUsd, withoutSubscriptions }: Budget): Budget => ({
  scope,
  target,
  period,
  amountUsd,
  withoutSubscriptions,
});

export function BudgetDialog({ budget, remove, all, onClose }: BudgetEdit & { all: Budgets; onClose: () => void }) {
  const editSetting = useEditSetting(BUDGETS_PATH);
  // As it was on opening, which is what the field shows.
  const [opened] = useState(all);
  const zone = opened.items.length > 0 ? opened.timeZone : localTimeZone();

  function save({ timeZone = zone, scope, amountUsd, withoutSubscriptions, ...fields }: Fields) {
    const old = budget ? [asStored(budget)] : [];
    const counted = { amountUsd: Number(amountUsd), withoutSubscriptions: withoutSubscriptions ? true : undefined };
    const added = { scope: scope === "everyone" ? "team" : scope, target: null } as const;
    const wanted = remove ? [] : [{ ...added, ...old[0], ...fields, ...counted }];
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
      <Checkbox
        name="withoutSubscriptions"
        label="Leave out use on subscriptions, which is not billed"
        defaultChecked={budget ? budget.withoutSubscriptions : true}
      />
      <Field label="Time zone" hint="One for all budgets.">
        <Input name="timeZone" required defaultValue={zone} />
      </Field>
    </FormDialog>
  );
}
