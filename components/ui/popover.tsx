"use client";

import * as Radix from "@radix-ui/react-popover";
import clsx from "clsx";
import { type ReactNode, useId, useState } from "react";
import { Button, type ButtonLook } from "./button";
import { PLACEMENT, usePortal } from "./floating";

interface Props extends ButtonLook {
  /** The button's text. */
  label: ReactNode;
  className?: string;
  children: (close: () => void) => ReactNode;
}

/** A button and the small panel it opens. Esc or a click outside closes it. */
export function Popover({ label, className, children, ...look }: Props) {
  const id = useId();
  const [open, setOpen] = useState(false);
  const { trigger, triggerRef, container } = usePortal();
  function close() {
    // At once, so that a dialog that opens now gives the focus back to the button.
    trigger?.focus();
    setOpen(false);
  }
  return (
    <Radix.Root open={open} onOpenChange={setOpen}>
      <Radix.Trigger asChild>
        <Button ref={triggerRef} id={id} {...look}>
          {label}
        </Button>
      </Radix.Trigger>
      <Radix.Portal container={container}>
        <Radix.Content
          {...PLACEMENT}
          loopFocus={false}
          aria-labelledby={id}
          className={clsx(
            "overlay z-40 max-h-(--radix-popper-available-height) max-w-(--radix-popper-available-width) overflow-auto outline-none",
            className,
          )}
        >
          {open && children(close)}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

/** For a link or button in a popover. */
export const MENU_ITEM =
  "flex h-8 w-full items-center gap-2 rounded-sm px-2 text-left -outline-offset-2 hover:bg-subtle";
