"use client";

import { useState } from "react";
import { Button } from "@/components/ui/button";
import { Card } from "@/components/ui/card";
import { Facts } from "@/components/ui/facts";
import { Form, SaveRow } from "@/components/ui/form";
import { Field, Input } from "@/components/ui/input";
import { QueryState } from "@/components/ui/query-state";
import { ROLE_MEANINGS } from "@/lib/client/accounts/roles";
import { useMe } from "@/lib/client/accounts/use-me";
import { changeSignIn, sendJson } from "@/lib/client/http";
import { useAction } from "@/lib/client/use-api";
import { sentenceCase } from "@/lib/display/format";
import type { Me } from "@/lib/model/api/accounts";
import { NewPasswordField } from "./new-password-field";
import { EditPersonDialog } from "./person-dialogs";

function ProfileCard({ me }: { me: Me }) {
  const [editing, setEditing] = useState(false);
  return (
    <Card title="You" actions={me.role === "owner" && <Button onClick={() => setEditing(true)}>Edit</Button>}>
      <Facts
        of={{
          Name: me.name,
          Email: me.email,
          Role: (
            <>
              {sentenceCase(me.role)}. <span className="text-muted">{ROLE_MEANINGS[me.role]}</span>
            </>
          ),
        }}
      />
      {editing && (
        <EditPersonDialog person={{ ...me, id: me.personId }} roleIsFixed onClose={() => setEditing(false)} />
      )}
    </Card>
  );
}

function PasswordCard({ me }: { me: Me }) {
  const [saves, setSaves] = useState(0);
  const save = useAction(async (values: { current?: string; password: string }) => {
    await changeSignIn(() => sendJson("PUT", "/api/v1/me/password", values));
    setSaves(saves + 1);
  });
  return (
    <Card
      title="Password"
      description={
        me.hasPassword
          ? "Changing it signs you out of other browsers."
          : "You have none. Set one to sign in from another computer."
      }
    >
      <Form key={saves} action={save} className="max-w-xs">
        {me.hasPassword && (
          <Field label="Current password">
            <Input name="current" type="password" autoComplete="current-password" required />
          </Field>
        )}
        <NewPasswordField />
        <SaveRow saved={save.isSuccess} verb="Set password" />
      </Form>
    </Card>
  );
}

export function AccountCards() {
  return (
    <QueryState query={useMe().query} className="flex flex-col gap-3">
      {(me) => (
        <>
          <ProfileCard me={me} />
          <PasswordCard me={me} />
        </>
      )}
    </QueryState>
  );
}
