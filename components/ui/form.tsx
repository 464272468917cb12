"use client";

import clsx from "clsx";
import { Fragment, type ReactNode, useState } from "react";
import { formErrorMessage, type Labels, labelsOf } from "@/lib/client/form-errors";
import { Button } from "./button";
import { Notice } from "./notice";

export type FormValues = Record<string, string>;

export const valuesOf = (form: HTMLFormElement): FormValues =>
  Object.fromEntries([...new FormData(form)].map(([name, value]) => [name, String(value)]));

interface Props<Values> {
  /** From useAction or useMutation. It gets the named controls' values, and its error shows above them. */
  action: { mutate: (values: Values) => void; isPending: boolean; error: Error | null };
  className?: string;
  children: ReactNode;
}

export function Form<Values>({ action, className, children }: Props<Values>) {
  const [labels, setLabels] = useState<Labels>({});
  return (
    <form
      // Sent before the scripts have loaded, a GET would put a password in the address.
      method="post"
      aria-busy={action.isPending}
      className={clsx("flex flex-col gap-3", className)}
      onSubmit={(event) => {
        event.preventDefault();
        setLabels(labelsOf(event.currentTarget));
        if (!action.isPending) action.mutate(valuesOf(event.currentTarget) as Values);
      }}
    >
      {action.error && <Notice tone="failed">{formErrorMessage(action.error, labels)}</Notice>}
      {children}
    </form>
  );
}

/** Fields that start again when the stored `values` change, so that a save never undoes a change that was not shown. */
export function StoredFields({ values, children }: { values: object; children: ReactNode }) {
  return <Fragment key={JSON.stringify(values)}>{children}</Fragment>;
}

/** A form's submit button, with a note beside it once `saved`. */
export function SaveRow({ saved, verb = "Save", note = "Saved." }: { saved: boolean; verb?: string; note?: string }) {
  return (
    <div className="flex items-center gap-3">
      <Button type="submit" variant="primary">
        {verb}
      </Button>
      <output className="text-muted">{saved && note}</output>
    </div>
  );
}

/** For a number field that may be left empty. */
export const numberOrNull = (text: string | undefined): number | null => (text ? Number(text) : null);

/** What the person changed, so that saving it leaves alone what others have changed meanwhile. */
export function changedFields<Values extends object>(values: Values, shown: Record<string, unknown>): Partial<Values> {
  return Object.fromEntries(Object.entries(values).filter(([name, value]) => value !== shown[name])) as Partial<Values>;
}
