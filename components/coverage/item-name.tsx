import { Badge } from "@/components/ui/badge";
import { kindLabel, occasionOf } from "@/lib/display/coverage";
import type { Item, Requirement } from "@/lib/model/api/coverage";

const MAX_CHARS = 300;

export const requiredName = (required: Requirement[]): string | undefined => required.find(({ name }) => name)?.name;

export function ItemName({ item, required = [] }: { item: Item; required?: Requirement[] }) {
  const text = item.text?.slice(0, MAX_CHARS);
  const details = [kindLabel(item.kind), occasionOf(item), text && requiredName(required)];
  return (
    <>
      <span className="flex items-center gap-2">
        <span title={text} className={text ? "truncate font-mono text-xs leading-5" : "truncate"}>
          {text ?? requiredName(required) ?? "In no settings that you can read"}
        </span>
        {required.length > 0 && <Badge tone="accent">Required</Badge>}
      </span>
      <span className="block truncate text-muted text-xs">{details.filter(Boolean).join(" · ")}</span>
    </>
  );
}
