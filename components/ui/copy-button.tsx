"use client";

import { Check, Copy, X } from "lucide-react";
import { useEffect, useState } from "react";
import { Button, type ButtonLook, IconButton } from "./button";

const OUTCOMES = {
  copied: { icon: Check, message: "Copied" },
  failed: { icon: X, message: "The browser did not allow copying" },
};

const NOTE = "absolute top-full right-0 z-10 mt-1 w-64 rounded-md border bg-card p-2 text-xs shadow-overlay";

interface Props extends ButtonLook {
  text: string;
  label?: string;
  /** Shows the label beside the icon. */
  showLabel?: boolean;
  /** What to know about the copy. It shows once that is made. */
  note?: string;
}

export function CopyButton({ text, label = "Copy", showLabel, note, icon: restingIcon = Copy, ...look }: Props) {
  const [outcome, setOutcome] = useState<(typeof OUTCOMES)["copied"] | null>(null);
  useEffect(() => {
    if (!outcome) return;
    const timer = setTimeout(() => setOutcome(null), note ? 6000 : 1500);
    return () => clearTimeout(timer);
  }, [outcome, note]);

  async function copy() {
    try {
      await navigator.clipboard.writeText(text);
      setOutcome(OUTCOMES.copied);
    } catch {
      setOutcome(OUTCOMES.failed);
    }
  }

  const showsNote = note !== undefined && outcome === OUTCOMES.copied;
  const icon = outcome?.icon ?? restingIcon;
  return (
    <span className="relative inline-flex shrink-0">
      {showLabel ? (
        <Button icon={icon} onClick={copy} {...look}>
          {label}
        </Button>
      ) : (
        <IconButton icon={icon} label={label} size="sm" onClick={copy} {...look} />
      )}
      <span aria-live="polite" className={showsNote ? NOTE : "sr-only"}>
        {showsNote ? `${outcome.message}. ${note}` : outcome?.message}
      </span>
    </span>
  );
}
