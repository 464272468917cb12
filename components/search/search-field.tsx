import { Search } from "lucide-react";
import type { ComponentProps, ComponentType } from "react";
import { Kbd } from "@/components/ui/badge";
import { MAX_QUERY_CHARS } from "@/lib/model/limits";

interface Text {
  value: string;
  onValueChange: (text: string) => void;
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

export function SearchField({ as: Input = PlainInput, ...text }: Text & { as?: ComponentType<InputProps> }) {
  return (
    <div className="flex items-center gap-2.5 border-b px-4">
      <Search className="size-4 shrink-0 text-muted" />
      <Input
        {...text}
        ref={focusAtEnd}
        maxLength={MAX_QUERY_CHARS}
        placeholder="Search prompts, commands, paths, errors and ids…"
        className="h-12 min-w-0 flex-1 text-base outline-none placeholder:text-muted"
      />
      <Kbd>Esc</Kbd>
    </div>
  );
}
