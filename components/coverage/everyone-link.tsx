import { Users } from "lucide-react";
import { ButtonLink } from "@/components/ui/button";
import { coverageHref } from "@/lib/display/coverage";

type Props = Parameters<typeof coverageHref>[0] & { children?: string };

export function EveryoneLink({ children = "Does everyone have this?", ...item }: Props) {
  return (
    <ButtonLink size="sm" icon={Users} href={coverageHref(item)} className="max-w-full">
      <span className="truncate">{children}</span>
    </ButtonLink>
  );
}
