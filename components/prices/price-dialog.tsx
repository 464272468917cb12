"use client";

import type { ReactNode } from "react";
import type { FormValues } from "@/components/ui/form";
import { FormDialog } from "@/components/ui/form-dialog";
import { Field, Input } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import { useEditSetting } from "@/lib/client/use-edit-setting";
import type { Prices } from "@/lib/model/api/prices";
import type { Discount, ModelPrice, PriceOverrides } from "@/lib/model/prices";
import { PriceFields, priceFrom } from "./price-fields";
import { PricePreview } from "./price-preview";

export const PRICES_PATH = "/api/v1/settings/prices";

/** `replaces` is a member of that list of the overrides. */
export type PriceEdit =
  | { list: "prices"; start: Partial<ModelPrice>; replaces?: ModelPrice }
  | { list: "discounts"; replaces?: Discount }
  | { list: "aliases"; id?: string; replaces?: undefined }
  | { list: keyof PriceOverrides; replaces: object; removes: string };

const modelOptions = (prices: ModelPrice[], none: string) =>
  ["", ...new Set(prices.map(({ model }) => model))].map((value) => ({ value, label: value || none }));

function DiscountFields({ discount, list }: { discount?: Discount; list: ModelPrice[] }) {
  return (
    <div className="grid grid-cols-2 gap-3 sm:grid-cols-[1fr_2fr_auto]">
      <Field label="Percent off">
        <Input type="number" name="percent" min="0" max="99.99" step="any" required defaultValue={discount?.percent} />
      </Field>
      <Field label="Model">
        <Select name="model" defaultValue={discount?.model} options={modelOptions(list, "All models")} />
      </Field>
      <Field label="From" hint="Empty is all history.">
        <Input name="from" type="date" defaultValue={discount?.from} />
      </Field>
    </div>
  );
}

function AliasFields({ id, prices }: { id?: string; prices: ModelPrice[] }) {
  return (
    <>
      <Field label="Id">
        <Input name="id" required spellCheck={false} defaultValue={id} />
      </Field>
      <Field label="Stands for">
        <Select name="model" required options={modelOptions(prices, "Choose a model")} />
      </Field>
    </>
  );
}

interface Look {
  title: string;
  description?: string;
  fields?: ReactNode;
  /** The entry that the form gives. A removal has none. */
  entryOf?: (values: FormValues) => object;
}

function lookOf(edit: PriceEdit, { list, overrides }: Prices): Look {
  if ("removes" in edit) return { title: `Remove ${edit.removes}?` };
  switch (edit.list) {
    case "prices":
      return {
        title: "Your rates",
        description: "US dollars per million tokens.",
        fields: <PriceFields price={edit.start} />,
        entryOf: priceFrom,
      };
    case "discounts":
      return {
        title: "Your discount",
        description: "It comes off every list price, but not off rates that you have entered.",
        fields: <DiscountFields discount={edit.replaces} list={list} />,
        entryOf: ({ percent, model, from }) => ({
          percent: Number(percent),
          model: model || undefined,
          from: from || undefined,
        }),
      };
    case "aliases":
      return {
        title: "Map an id",
        description: "For a gateway's name, a Foundry deployment or a Bedrock profile.",
        fields: <AliasFields id={edit.id} prices={[...overrides.prices, ...list]} />,
        entryOf: (alias) => alias,
      };
  }
}

export function PriceDialog({ edit, data, onClose }: { edit: PriceEdit; data: Prices; onClose: () => void }) {
  const editSetting = useEditSetting(PRICES_PATH);
  const { title, description = "", fields, entryOf } = lookOf(edit, data);
  const editOf = (values: FormValues) => ({
    from: { [edit.list]: edit.replaces ? [edit.replaces] : [] },
    to: { [edit.list]: entryOf ? [entryOf(values)] : [] },
  });
  return (
    <FormDialog
      danger={!entryOf}
      title={title}
      description={`${description} History is repriced.`}
      verb={entryOf ? "Save" : "Remove"}
      submit={(values) => editSetting(editOf(values))}
      onClose={onClose}
    >
      {fields}
      <PricePreview editOf={editOf} />
    </FormDialog>
  );
}
