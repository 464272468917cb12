import { Search } from "lucide-react";
import { type ChangeEvent, useEffect, useEffectEvent, useState } from "react";
import { Input } from "@/components/ui/input";

const TYPING_PAUSE_MS = 250;

interface Props {
  label: string;
  value: string | null;
  onChange: (value: string | null) => void;
}

/** The props of an input that applies what is typed after a pause, since each change refetches the whole page. */
export function useTypedText({ value, onChange }: Omit<Props, "label">) {
  const [draft, setDraft] = useState<string | null>(null);
  const apply = useEffectEvent((text: string) => {
    onChange(text || null);
    setDraft(null);
  });
  useEffect(() => {
    if (draft === null) return;
    const timer = setTimeout(() => apply(draft), TYPING_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [draft]);
  return {
    maxLength: 500,
    value: draft ?? value ?? "",
    onChange: (event: ChangeEvent<HTMLInputElement>) => setDraft(event.target.value),
  };
}

export function TextFilter({ label, ...text }: Props) {
  const typed = useTypedText(text);
  return (
    <div className="relative max-sm:w-full">
      <Search className="pointer-events-none absolute top-2.25 left-2.5 size-3.5 text-muted" />
      <Input type="search" aria-label={label} placeholder={label} className="w-full pl-7.5 sm:w-48" {...typed} />
    </div>
  );
}
