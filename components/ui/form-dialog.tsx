"use client";

import { type ComponentProps, useState } from "react";
import { useAction } from "@/lib/client/use-api";
import { Button } from "./button";
import { Dialog, DialogActions, type DialogProps } from "./dialog";
import { Form, type FormValues } from "./form";

interface Props<Values> extends DialogProps {
  /** The button's text, which names what it does. */
  verb: string;
  danger?: boolean;
  /** The dialog closes when this succeeds, and shows its error when it fails. */
  submit: (values: Values) => Promise<unknown>;
}

/** A dialog that sends a form or, with no fields, asks for confirmation. */
export function FormDialog<Values extends object = FormValues>({
  verb,
  danger,
  submit,
  children,
  ...dialog
}: Props<Values>) {
  const action = useAction((values: Values) => submit(values).then(dialog.onClose));
  return (
    <Dialog {...dialog}>
      <Form<Values> action={action}>
        {children}
        <DialogActions>
          <Button onClick={dialog.onClose}>Cancel</Button>
          <Button type="submit" variant={danger ? "danger" : "primary"}>
            {verb}
          </Button>
        </DialogActions>
      </Form>
    </Dialog>
  );
}

type ButtonProps = ComponentProps<typeof Button> & { dialog: Omit<Props<FormValues>, "onClose"> };

/** A button that asks before it acts. */
export function ConfirmButton({ dialog, ...button }: ButtonProps) {
  const [asking, setAsking] = useState(false);
  return (
    <>
      <Button onClick={() => setAsking(true)} {...button} />
      {asking && <FormDialog {...dialog} onClose={() => setAsking(false)} />}
    </>
  );
}
