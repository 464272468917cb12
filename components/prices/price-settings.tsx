"use client";

import { Pencil, Plus, Trash2 } from "lucide-react";
import { type ReactNode, useState } from "react";
import { Button, IconButton } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { QueryState } from "@/components/ui/query-state";
import { useMe } from "@/lib/client/accounts/use-me";
import { useApi } from "@/lib/client/use-api";
import { formatCount } from "@/lib/display/format";
import type { Prices } from "@/lib/model/api/prices";
import { API_PRICES_NOTE } from "@/lib/model/cost";
import { PRICES_PATH, PriceDialog, type PriceEdit } from "./price-dialog";
import { PriceTable } from "./price-table";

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

function Unpriced({ unpricedModels, edit }: Props) {
  if (unpricedModels.length === 0) return null;
  return (
    <Card flush title="Without a price" description="Their requests, or those in fast mode, are in no dollar total.">
      <ul>
        {unpricedModels.map(({ model, tokens }) => (
          <Line key={model} id={model} note={`${formatCount(tokens)} tokens`}>
            {edit && (
              <>
                <Button size="sm" onClick={() => edit({ type: "alias", id: model })}>
                  Map to a model
                </Button>
                <Button size="sm" onClick={() => edit({ type: "price", start: { model } })}>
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

function Overrides({ overrides: { prices, aliases }, edit }: Props) {
  const remove = (entry: object, name: string) =>
    edit && (
      <IconButton
        size="sm"
        icon={Trash2}
        label={`Remove ${name}`}
        onClick={() => edit({ type: "remove", entry, name })}
      />
    );
  const actions = edit && (
    <>
      <Button size="sm" icon={Plus} onClick={() => edit({ type: "price", start: {} })}>
        Add rates
      </Button>
      <Button size="sm" icon={Plus} onClick={() => edit({ type: "alias" })}>
        Map an id
      </Button>
    </>
  );
  return (
    <Card
      flush
      title="Your prices"
      description="Contract rates, added models and mapped ids. They win over the list."
      actions={actions}
    >
      {prices.length + aliases.length === 0 && (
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
                  onClick={() => edit({ type: "price", start: price, replaces: price })}
                />
                {remove(price, `the rates of ${price.model}`)}
              </>
            ))
          }
        />
      )}
      <ul>
        {aliases.map((alias) => (
          <Line key={alias.id} id={alias.id} note={`stands for ${alias.model}`}>
            {remove(alias, `the mapping of ${alias.id}`)}
          </Line>
        ))}
      </ul>
    </Card>
  );
}

function ListPrices({ list, asOf, edit }: Props) {
  return (
    <Card flush title="List prices" description={`US dollars per million tokens, as of ${asOf}. ${API_PRICES_NOTE}`}>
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
              onClick={() => edit({ type: "price", start })}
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
          <Unpriced {...data} edit={edit} />
          <Overrides {...data} edit={edit} />
          <ListPrices {...data} edit={edit} />
          {editing && <PriceDialog edit={editing} data={data} onClose={() => setEditing(null)} />}
        </>
      )}
    </QueryState>
  );
}
