"use client";

import * as Radix from "@radix-ui/react-tooltip";
import clsx from "clsx";
import { type ReactNode, useState } from "react";
import { PLACEMENT, usePortal } from "./floating";

interface Props {
  content: ReactNode;
  /** Text or an icon. It becomes focusable, so it must not be or sit inside a button or link. */
  children: ReactNode;
  className?: string;
}

/** Explains something on hover, focus or tap. */
export function Tooltip({ content, children, className }: Props) {
  const [open, setOpen] = useState(false);
  const { triggerRef, container } = usePortal();
  return (
    <Radix.Root open={open} onOpenChange={setOpen}>
      <Radix.Trigger
        ref={triggerRef}
        type="button"
        className={clsx("relative cursor-help rounded-xs text-left", className)}
        // Radix closes on a click, which on a phone is the only way to open it.
        onClick={(event) => {
          event.preventDefault();
          setOpen(true);
        }}
      >
        {children}
      </Radix.Trigger>
      <Radix.Portal container={container}>
        {/* Above, because a label's figure or column is below it and may be a link. */}
        <Radix.Content {...PLACEMENT} side="top" className="overlay z-40 max-w-72 px-2.5 py-1.5 text-xs">
          {content}
        </Radix.Content>
      </Radix.Portal>
    </Radix.Root>
  );
}

/** A label that defines itself, where there is a definition. */
export function Term({ definition, children }: { definition: ReactNode; children: ReactNode }) {
  if (!definition) return children;
  return (
    <Tooltip content={definition} className="underline decoration-border-strong decoration-dotted underline-offset-4">
      {children}
    </Tooltip>
  );
}
