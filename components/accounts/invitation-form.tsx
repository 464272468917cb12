"use client";

import { useMutation } from "@tanstack/react-query";
import { Form } from "@/components/ui/form";
import { Field, Input } from "@/components/ui/input";
import { sendJson } from "@/lib/client/http";
import { NewPasswordField } from "./new-password-field";
import { SubmitButton } from "./submit-button";

export function InvitationForm({ code, email, name }: { code: string; email: string; name: string }) {
  const accept = useMutation({
    mutationFn: (values: { name: string; password: string }) =>
      sendJson("POST", "/api/auth/invitation", { ...values, code }),
    onSuccess: () => location.replace("/settings"),
  });
  return (
    <Form action={accept}>
      <Field label="Email">
        <Input value={email} autoComplete="username" readOnly className="text-muted" />
      </Field>
      <Field label="Name">
        <Input name="name" autoComplete="name" defaultValue={name === email ? "" : name} maxLength={100} required />
      </Field>
      <NewPasswordField />
      <SubmitButton variant="primary">Set password and sign in</SubmitButton>
    </Form>
  );
}
