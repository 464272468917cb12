import { ChevronDown, Plus } from "lucide-react";
import { lazy, Suspense } from "react";
import { Chip } from "@/components/filters/chip";
import { Popover } from "@/components/ui/popover";
import { SkeletonRows } from "@/components/ui/skeleton";
import { useEventFilters } from "@/lib/client/events/use-event-params";
import { sentenceCase } from "@/lib/display/format";

const NameOptions = lazy(() => import("./name-options"));

interface Props {
  of: "event" | "tool";
  rows: { event: string | null; tool: string | null }[] | undefined;
}

/** Keeps any of several events, or tools. */
export function NameFilter({ of, rows = [] }: Props) {
  const [{ [of]: chosen }, setFilters] = useEventFilters();
  const choose = (names: string[]) => setFilters({ [of]: names.length > 0 ? names : null });
  const options = (close: () => void) => (
    <Suspense fallback={<SkeletonRows rows={3} />}>
      <NameOptions
        of={of}
        chosen={chosen}
        seen={[...new Set(rows.flatMap((row) => row[of] ?? []))].sort()}
        onChoose={(name) => {
          close();
          choose(chosen.includes(name) ? chosen.filter((other) => other !== name) : [...chosen, name]);
        }}
      />
    </Suspense>
  );
  if (chosen.length === 0) {
    return (
      <Popover label={sentenceCase(of)} icon={Plus} variant="ghost" className="w-72">
        {options}
      </Popover>
    );
  }
  const change = <span className="sr-only">Change {of} filter</span>;
  return (
    <Chip name={sentenceCase(of)} value={chosen.join(", ")} onRemove={() => choose([])}>
      <Popover label={change} icon={ChevronDown} variant="ghost" size="sm" className="w-72">
        {options}
      </Popover>
    </Chip>
  );
}
