"use client";

import { useState } from "react";
import { changedFields } from "@/components/ui/form";
import { FormDialog } from "@/components/ui/form-dialog";
import { Checkbox, Field, Input } from "@/components/ui/input";
import { Select } from "@/components/ui/select";
import { ROLE_MEANINGS } from "@/lib/client/accounts/roles";
import { sendJson } from "@/lib/client/http";
import { optionsOf } from "@/lib/display/format";
import type { PersonRow, Role } from "@/lib/model/api/accounts";

const PATH = "/api/v1/people/{id}";

const ROLE_OPTIONS = optionsOf({ member: "Member", reviewer: "Reviewer", owner: "Owner" });

function RoleField({ initial }: { initial: Role }) {
  const [role, setRole] = useState(initial);
  return (
    <Field label="Role" hint={ROLE_MEANINGS[role]}>
      <Select name="role" options={ROLE_OPTIONS} value={role} onChange={setRole} />
    </Field>
  );
}

type Invite = (values: { email: string; role: Role }) => Promise<void>;

export function InviteDialog({ invite, onClose }: { invite: Invite; onClose: () => void }) {
  return (
    <FormDialog
      title="Invite a person"
      description="You get a link to pass on. Hookscope sends no email."
      verb="Create link"
      submit={invite}
      onClose={onClose}
    >
      <Field label="Email">
        <Input name="email" type="email" autoComplete="off" required />
      </Field>
      <RoleField initial="member" />
    </FormDialog>
  );
}

interface EditProps {
  person: Pick<PersonRow, "id" | "name" | "email" | "role">;
  roleIsFixed: boolean;
  onClose: () => void;
}

export function EditPersonDialog({ person, roleIsFixed, onClose }: EditProps) {
  async function submit(values: { name: string; email: string; role?: Role }) {
    const changed = changedFields(values, person);
    if (Object.keys(changed).length > 0) await sendJson("PATCH", PATH, { ...changed, id: person.id });
  }
  return (
    <FormDialog title={`Edit ${person.name}`} verb="Save" submit={submit} onClose={onClose}>
      <Field label="Name">
        <Input name="name" defaultValue={person.name} maxLength={100} required />
      </Field>
      <Field label="Email">
        <Input name="email" type="email" defaultValue={person.email} required />
      </Field>
      {!roleIsFixed && person.role !== "reported" && <RoleField initial={person.role} />}
    </FormDialog>
  );
}

export function SuspendDialog({ person, onClose }: { person: PersonRow; onClose: () => void }) {
  const suspended = person.state !== "suspended";
  const verb = suspended ? "Suspend" : "Restore";
  return (
    <FormDialog
      title={`${verb} ${person.name}?`}
      description={
        suspended
          ? "They are signed out and their tokens stop working. Their sessions stay."
          : "They can sign in again, and their tokens work again."
      }
      verb={verb}
      danger={suspended}
      submit={() => sendJson("PATCH", PATH, { id: person.id, suspended })}
      onClose={onClose}
    />
  );
}

export function DeletePersonDialog({ person, onClose }: { person: PersonRow; onClose: () => void }) {
  return (
    <FormDialog
      danger
      title={`Delete ${person.name}?`}
      description="Every session of theirs is deleted for good, and its cost leaves the team's totals. To only end their access, suspend them."
      verb="Delete person"
      submit={() => sendJson("DELETE", PATH, { id: person.id })}
      onClose={onClose}
    >
      <Checkbox required label="I understand that this cannot be undone" />
    </FormDialog>
  );
}
