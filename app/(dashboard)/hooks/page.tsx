import { FilterBar } from "@/components/filters/filter-bar";
import { FailedOpen } from "@/components/hooks/failed-open";
import { HookHealth } from "@/components/hooks/hook-health";
import { HooksFrame } from "@/components/hooks/hooks-frame";

export const metadata = { title: "Hooks" };

export default function HooksPage() {
  return (
    <HooksFrame>
      <FilterBar />
      <FailedOpen />
      <HookHealth />
    </HooksFrame>
  );
}
