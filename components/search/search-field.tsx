import { Search } from "lucide-react";
import { type ComponentProps, type ComponentType, useState } from "react";
import { Kbd } from "@/components/ui/badge";
import { MAX_QUERY_CHARS } from "@/lib/model/limits";

interface Text {
  value: string;
  onValueChange: (text: string) => void;
}
export interface FieldProps extends Text {
  /** The text is from the last search, so typing replaces it. */
  isKept: boolean;
}
type InputProps = Text & Pick<ComponentProps<"input">, "ref" | "maxLength" | "placeholder" | "className">;

function PlainInput({ onValueChange, ...props }: InputProps) {
  return <input aria-label="Search" {...props} onChange={(event) => onValueChange(event.target.value)} />;
}

/** One input takes over from another in the middle of a word. */
function focusAtEnd(input: HTMLInputElement | null): void {
  input?.focus();
  input?.setSelectionRange(input.value.length, input.value.length);
}

function selectAll(input: HTMLInputElement | null): void {
  input?.focus();
  input?.select();
}

export function SearchField({
  as: Input = PlainInput,
  isKept,
  ...text
}: FieldProps & { as?: ComponentType<InputProps> }) {
  const [focus] = useState(() => (isKept ? selectAll : focusAtEnd));
  return (
    <div className="flex items-center gap-2.5 border-b px-4">
      <Search className="size-4 shrink-0 text-muted" />
      <Input
        {...text}
        ref={focus}
        maxLength={MAX_QUERY_CHARS}
        placeholder="Search prompts, replies, commands, output and ids…"
        className="h-12 min-w-0 flex-1 text-base outline-none placeholder:text-muted"
      />
      <Kbd>Esc</Kbd>
    </div>
  );
}
