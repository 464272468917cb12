"use client";

import clsx from "clsx";
import { X } from "lucide-react";
import { type ReactNode, useLayoutEffect, useRef } from "react";
import { IconButton } from "./button";

interface ModalProps {
  label: string;
  onClose: () => void;
  className?: string;
  children: ReactNode;
}

/** The browser's own modal, which traps and returns focus. It is open while it is rendered. */
export function Modal({ label, onClose, className, children }: ModalProps) {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    element?.querySelector<HTMLElement>("input, textarea, select")?.focus();
    return () => element?.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      aria-label={label}
      className={clsx("overlay mx-auto mt-[12vh] max-h-[80vh] w-[calc(100%-1.5rem)] backdrop:bg-scrim", className)}
      onClose={(event) => !event.currentTarget.open && onClose()}
      onMouseDown={(event) => event.target === event.currentTarget && onClose()}
    >
      {children}
    </dialog>
  );
}

export interface DialogProps {
  title: string;
  description?: ReactNode;
  onClose: () => void;
  children?: ReactNode;
}

/** Open while it is rendered. Esc or a click outside closes it. */
export function Dialog({ title, description, onClose, children }: DialogProps) {
  return (
    <Modal label={title} onClose={onClose} className="max-w-lg">
      <div className="relative flex flex-col gap-3 p-4">
        <div className="pr-8">
          <h2 className="font-semibold text-base">{title}</h2>
          {description && <div className="mt-1 text-muted">{description}</div>}
        </div>
        <IconButton icon={X} label="Close" className="absolute top-2.5 right-2.5" onClick={onClose} />
        {children}
      </div>
    </Modal>
  );
}

export function DialogActions({ children }: { children: ReactNode }) {
  return <div className="mt-1 flex justify-end gap-2">{children}</div>;
}
