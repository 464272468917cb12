"use client";

import { useMutation } from "@tanstack/react-query";
import type { ComponentProps } from "react";
import { Button } from "@/components/ui/button";
import { Form } from "@/components/ui/form";
import { Field, Input } from "@/components/ui/input";
import { sendJson } from "@/lib/client/http";
import { useHydrated } from "@/lib/client/use-hydrated";
import { NewPasswordField } from "./new-password-field";

/** For a form that comes with the HTML. Sent before the scripts run, it would only reload the page, emptied. */
function SubmitButton(props: ComponentProps<typeof Button>) {
  return <Button type="submit" disabled={!useHydrated()} {...props} />;
}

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

export function PasswordSignIn({ next }: { next: string }) {
  const signIn = useMutation({
    mutationFn: (values: { email: string; password: string }) => sendJson("POST", "/api/auth/password", values),
    onSuccess: () => location.assign(next),
  });
  return (
    <Form action={signIn}>
      <Field label="Email">
        <Input name="email" type="email" autoComplete="username" required />
      </Field>
      <Field label="Password">
        <Input name="password" type="password" autoComplete="current-password" required />
      </Field>
      <SubmitButton variant="primary">Sign in</SubmitButton>
    </Form>
  );
}

export function ProviderSignIn({ name, next }: { name: string; next: string }) {
  const begin = useMutation({
    mutationFn: (_: object) => sendJson("POST", "/api/auth/oidc", { next }),
    onSuccess: ({ url }) => location.assign(url),
  });
  return (
    <Form action={begin}>
      <SubmitButton>Continue with {name}</SubmitButton>
      <p className="flex items-center gap-3 text-muted text-xs before:flex-1 before:border-t after:flex-1 after:border-t">
        or
      </p>
    </Form>
  );
}
