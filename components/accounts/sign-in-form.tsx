"use client";

import { useMutation } from "@tanstack/react-query";
import { Form } from "@/components/ui/form";
import { Field, Input } from "@/components/ui/input";
import { sendJson } from "@/lib/client/http";
import { SubmitButton } from "./submit-button";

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
