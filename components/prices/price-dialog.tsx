"use client";

import { FormDialog } from "@/components/ui/form-dialog";
import { Field, Input } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import { useEditSetting } from "@/lib/client/use-edit-setting";
import type { Prices } from "@/lib/model/api/prices";
import type { ModelPrice, PriceOverrides } from "@/lib/model/prices";
import { PriceFields, priceFrom } from "./price-fields";

export const PRICES_PATH = "/api/v1/settings/prices";

/** `replaces` and `entry` are members of the overrides. */
export type PriceEdit =
  | { type: "price"; start: Partial<ModelPrice>; replaces?: ModelPrice }
  | { type: "alias"; id?: string }
  | { type: "remove"; entry: object; name: string };

export function PriceDialog({ edit, data, onClose }: { edit: PriceEdit; data: Prices; onClose: () => void }) {
  const editSetting = useEditSetting(PRICES_PATH);
  const save = (list: keyof PriceOverrides, old: object | undefined, wanted?: object) =>
    editSetting({ from: { [list]: old ? [old] : [] }, to: { [list]: wanted ? [wanted] : [] } });

  if (edit.type === "remove") {
    const submit = () => save("rates" in edit.entry ? "prices" : "aliases", edit.entry);
    return (
      <FormDialog
        danger
        title={`Remove ${edit.name}?`}
        description="History is repriced."
        verb="Remove"
        submit={submit}
        onClose={onClose}
      />
    );
  }
  if (edit.type === "price") {
    return (
      <FormDialog
        title="Your rates"
        description="US dollars per million tokens. History is repriced."
        verb="Save"
        submit={(values) => save("prices", edit.replaces, priceFrom(values))}
        onClose={onClose}
      >
        <PriceFields price={edit.start} />
      </FormDialog>
    );
  }
  const models = [...new Set([...data.overrides.prices, ...data.list].map(({ model }) => model))];
  return (
    <FormDialog
      title="Map an id"
      description="For a gateway's name, a Foundry deployment or a Bedrock profile. History is repriced."
      verb="Save"
      submit={(alias) => save("aliases", undefined, alias)}
      onClose={onClose}
    >
      <Field label="Id">
        <Input name="id" required spellCheck={false} defaultValue={edit.id} />
      </Field>
      <Field label="Stands for">
        <Select
          name="model"
          required
          options={["", ...models].map((value) => ({ value, label: value || "Choose a model" }))}
        />
      </Field>
    </FormDialog>
  );
}
