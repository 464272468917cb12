import clsx from "clsx";
import { formatModel, UNKNOWN } from "@/lib/display/format";
import { BADGE } from "./badge";

const FAMILY_TEXT = { opus: "text-opus", sonnet: "text-sonnet", haiku: "text-haiku" };
const FAMILIES = Object.keys(FAMILY_TEXT) as (keyof typeof FAMILY_TEXT)[];

const familyOf = (model: string | null | undefined) => FAMILIES.find((family) => model?.toLowerCase().includes(family));

/** A CSS colour. A family keeps its hue everywhere, and any other model is muted. */
export const modelColor = (model: string | null | undefined): string => `var(--color-${familyOf(model) ?? "muted"})`;

export function ModelChip({ model }: { model: string | null | undefined }) {
  if (!model) return <span className="text-muted">{UNKNOWN}</span>;
  const family = familyOf(model);
  return (
    <span title={model} className={clsx(BADGE, family ? FAMILY_TEXT[family] : "text-muted")}>
      <span className="truncate">{formatModel(model)}</span>
    </span>
  );
}
