"use client";

import { Pencil, Plus, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Warnings } from "@/components/ui/notice";
import { QueryState } from "@/components/ui/query-state";
import { useMe } from "@/lib/client/accounts/use-me";
import { useApi } from "@/lib/client/use-api";
import { compareText } from "@/lib/common/lists";
import { formatCount } from "@/lib/display/format";
import type { Prices } from "@/lib/model/api/prices";
import type { ModelPrice, PriceOverrides } from "@/lib/model/prices";
import { PRICES_PATH, PriceDialog, type PriceEdit } from "./price-dialog";
import { PriceTable } from "./price-table";
import { RepricingNotice } from "./repricing-notice";

/** `edit` is absent for those who may only read. */
type Props = Prices & { edit?: (edit: PriceEdit) => void };

function Line({ id, note, children }: { id: string; note: string; children: ReactNode }) {
  return (
    <li className="flex min-h-8 flex-wrap items-center gap-x-2 border-t px-4 py-1">
      <span className="wrap-anywhere font-mono text-xs">{id}</span>
      <span className="mr-auto text-muted">{note}</span>
      {children}
    </li>
  );
}

/** A second entry for the same model and day would be refused, so the one that exists is changed. */
function ratesEdit(start: Partial<ModelPrice>, { prices }: PriceOverrides): PriceEdit {
  const replaces = prices.find(({ model, from }) => model === start.model && from === start.from);
  return { list: "prices", start: replaces ?? start, replaces };
}

function Unpriced({ unpricedModels, list, overrides, edit }: Props) {
  // A model that has some rates lacks only those for fast mode, or for its first days.
  const latestOf = (name: string) =>
    [list, overrides.prices]
      .flatMap((prices) => prices.toSorted((a, b) => compareText(a.from ?? "", b.from ?? "")))
      .findLast(({ model }) => model === name);
  if (unpricedModels.length === 0) return null;
  return (
    <Card flush title="Without a price" description="Their requests, or those in fast mode, are in no dollar total.">
      <ul>
        {unpricedModels.map(({ model, tokens }) => (
          <Line key={model} id={model} note={`${formatCount(tokens)} tokens`}>
            {edit && (
              <>
                <Button size="sm" onClick={() => edit({ list: "aliases", id: model })}>
                  Map to a model
                </Button>
                <Button size="sm" onClick={() => edit(ratesEdit(latestOf(model) ?? { model }, overrides))}>
                  Enter rates
                </Button>
              </>
            )}
          </Line>
        ))}
      </ul>
    </Card>
  );
}

function Overrides({ overrides: { prices, aliases, discounts = [] }, edit }: Props) {
  const remove = (list: keyof PriceOverrides, replaces: object, name: string) =>
    edit && (
      <IconButton
        size="sm"
        icon={Trash2}
        label={`Remove ${name}`}
        onClick={() => edit({ list, replaces, removes: name })}
      />
    );
  const actions = edit && (
    <>
      <Button size="sm" icon={Plus} onClick={() => edit({ list: "discounts" })}>
        Add discount
      </Button>
      <Button size="sm" icon={Plus} onClick={() => edit({ list: "prices", start: {} })}>
        Add rates
      </Button>
      <Button size="sm" icon={Plus} onClick={() => edit({ list: "aliases" })}>
        Map an id
      </Button>
    </>
  );
  return (
    <Card
      flush
      title="Your prices"
      description="Discounts, contract rates, added models and mapped ids. They win over the list."
      actions={actions}
    >
      {prices.length + aliases.length + discounts.length === 0 && (
        <p className="border-t px-4 py-2 text-muted">None, so list prices apply.</p>
      )}
      {prices.length > 0 && (
        <PriceTable
          label="Your prices"
          prices={prices}
          actions={
            edit &&
            ((price) => (
              <>
                <IconButton
                  size="sm"
                  icon={Pencil}
                  label={`Change the rates of ${price.model}`}
                  onClick={() => edit({ list: "prices", start: price, replaces: price })}
                />
                {remove("prices", price, `the rates of ${price.model}`)}
              </>
            ))
          }
        />
      )}
      <ul>
        {discounts.map((discount) => {
          const { percent, model = "all models", from } = discount;
          const name = `the discount on ${model}${from ? ` from ${from}` : ""}`;
          return (
            <Line key={name} id={model} note={`${percent}% off the list${from ? `, from ${from}` : ""}`}>
              {edit && (
                <IconButton
                  size="sm"
                  icon={Pencil}
                  label={`Change ${name}`}
                  onClick={() => edit({ list: "discounts", replaces: discount })}
                />
              )}
              {remove("discounts", discount, name)}
            </Line>
          );
        })}
        {aliases.map((alias) => (
          <Line key={alias.id} id={alias.id} note={`stands for ${alias.model}`}>
            {remove("aliases", alias, `the mapping of ${alias.id}`)}
          </Line>
        ))}
      </ul>
    </Card>
  );
}

function ListPrices({ list, asOf, overrides, edit }: Props) {
  return (
    <Card flush title="List prices" description={`US dollars per million tokens, as of ${asOf}.`}>
      <PriceTable
        label="List prices"
        prices={list}
        actions={
          edit &&
          ((start) => (
            <IconButton
              size="sm"
              icon={Pencil}
              label={`Enter contract rates for ${start.model}`}
              onClick={() => edit(ratesEdit(start, overrides))}
            />
          ))
        }
      />
    </Card>
  );
}

export function PriceSettings() {
  const [editing, setEditing] = useState<PriceEdit | null>(null);
  const edit = useMe().isOwner ? setEditing : undefined;
  return (
    <QueryState query={useApi(PRICES_PATH, {})} className="flex flex-col gap-3">
      {(data) => (
        <>
          <RepricingNotice sessions={data.repricing} />
          <Warnings warnings={data.warnings} />
          <Unpriced {...data} edit={edit} />
          <Overrides {...data} edit={edit} />
          <ListPrices {...data} edit={edit} />
          {editing && <PriceDialog edit={editing} data={data} onClose={() => setEditing(null)} />}
        </>
      )}
    </QueryState>
  );
}
