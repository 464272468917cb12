"use client";

import { KeyRound, Plus } from "lucide-react";
import { useState } from "react";
import type { Column } from "@/components/table/column";
import { TableCard } from "@/components/table/table-card";
import { Badge } from "@/components/ui/badge";
import { Button } from "@/components/ui/button";
import { EmptyState } from "@/components/ui/empty-state";
import { FormDialog } from "@/components/ui/form-dialog";
import { Field, Input } from "@/components/ui/input";
import { RelativeTime } from "@/components/ui/relative-time";
import { Select } from "@/components/ui/select";
import { useMe } from "@/lib/client/accounts/use-me";
import { sendJson } from "@/lib/client/http";
import { useCursorList } from "@/lib/client/use-api";
import type { CreatedToken, TokenRow } from "@/lib/model/api/accounts";
import { OnPhone } from "./on-phone";
import { SecretDialog } from "./secret-dialog";

const KINDS = {
  read: { label: "Read", hint: "Reads through the API all that you can see.", body: { scope: "read" } },
  ingest: { label: "Ingest", hint: "Sends events as you, and reads nothing.", body: { scope: "ingest" } },
  service: {
    label: "Service",
    hint: "Shared by many machines. Each sends under a name of its own choosing, marked as self-reported.",
    body: { scope: "ingest", service: true },
  },
} as const;
type Kind = keyof typeof KINDS;

const COLUMNS: Column<TokenRow>[] = [
  {
    header: "Name",
    grow: true,
    cell: ({ name, user, scope, suspended }) => (
      <>
        {name}
        <OnPhone>{[user ?? "Service", suspended ? "suspended" : scope].join(" · ")}</OnPhone>
      </>
    ),
  },
  {
    header: "Person",
    hideBelow: "sm",
    className: "max-w-64 truncate",
    cell: (token) => token.user ?? <span className="text-muted">Service</span>,
  },
  {
    header: "Scope",
    hideBelow: "sm",
    cell: ({ scope, suspended }) => (suspended ? <Badge tone="waiting">Suspended</Badge> : <Badge>{scope}</Badge>),
  },
  { header: "Created", hideBelow: "md", cell: (token) => <RelativeTime at={token.createdAt} /> },
  {
    header: "Last used",
    hideBelow: "md",
    definition: "Noted at most every ten minutes.",
    cell: ({ lastUsedAt }) =>
      lastUsedAt ? <RelativeTime at={lastUsedAt} /> : <span className="text-muted">Never</span>,
  },
];

function NewTokenDialog({ onCreated, onClose }: { onCreated: (token: CreatedToken) => void; onClose: () => void }) {
  const [kind, setKind] = useState<Kind>("read");
  const kinds: Kind[] = useMe().isOwner ? ["read", "ingest", "service"] : ["read", "ingest"];
  const submit = (values: { name: string }) =>
    sendJson("POST", "/api/v1/tokens", { ...values, ...KINDS[kind].body }).then(onCreated);
  return (
    <FormDialog title="New token" verb="Create token" submit={submit} onClose={onClose}>
      <Field label="Name">
        <Input name="name" placeholder="What it is for" maxLength={100} required />
      </Field>
      <Field label="Kind" hint={KINDS[kind].hint}>
        <Select
          options={kinds.map((value) => ({ value, label: KINDS[value].label }))}
          value={kind}
          onChange={setKind}
        />
      </Field>
    </FormDialog>
  );
}

const AFTER_REVOKING = {
  read: "It stops working at once.",
  ingest: "It stops working at once. A collector keeps its events until it has a new token.",
  admin: "Commands on that server, such as hookscope open, stop working until it restarts and makes a new token.",
};

export function TokensCard() {
  const tokens = useCursorList("/api/v1/tokens", {}, { live: false });
  const [creating, setCreating] = useState(false);
  const [created, setCreated] = useState<CreatedToken>();
  const [revoking, setRevoking] = useState<TokenRow>();
  const revoke: Column<TokenRow> = {
    header: "Actions",
    align: "right",
    cell: (token) => (
      <Button variant="ghost" size="sm" aria-label={`Revoke ${token.name}`} onClick={() => setRevoking(token)}>
        Revoke
      </Button>
    ),
  };
  return (
    <TableCard
      title="Tokens"
      description="For collectors and scripts. Only a hash of each is kept."
      actions={
        <Button variant="primary" icon={Plus} onClick={() => setCreating(true)}>
          New token
        </Button>
      }
      query={tokens}
      columns={[...COLUMNS, revoke]}
      rowKey={({ id }) => id}
      empty={
        <EmptyState icon={KeyRound} title="You have no tokens">
          Connecting a machine makes one for you.
        </EmptyState>
      }
    >
      {creating && <NewTokenDialog onCreated={setCreated} onClose={() => setCreating(false)} />}
      {created && (
        <SecretDialog
          title="Your new token"
          description="Copy it now. It cannot be shown again."
          label="token"
          secret={created.token}
          onClose={() => setCreated(undefined)}
        />
      )}
      {revoking && (
        <FormDialog
          danger
          title={`Revoke ${revoking.name}${revoking.user ? ` of ${revoking.user}` : ""}?`}
          description={AFTER_REVOKING[revoking.scope]}
          verb="Revoke"
          submit={() => sendJson("DELETE", "/api/v1/tokens/{id}", { id: revoking.id })}
          onClose={() => setRevoking(undefined)}
        />
      )}
    </TableCard>
  );
}
