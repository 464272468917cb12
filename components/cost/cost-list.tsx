import { type BarItem, BarList } from "@/components/ui/bar-list";
import { Money } from "@/components/ui/money";
import { addShown, roundCosts } from "@/lib/display/cost/cents";

export interface CostItem extends BarItem {
  /** With it, the value is rounded as in the summary. */
  subscriptionUsd?: number | null;
}

interface Props {
  label: string;
  items: CostItem[];
  /** Some tokens have no price. */
  incomplete?: boolean;
}

/** Ranked dollars that add up to their total, to the cent. */
export function CostList({ label, items, incomplete }: Props) {
  const rounded = roundCosts(
    items.map((item) => ({ item, costUsd: item.value, subscriptionUsd: item.subscriptionUsd ?? null })),
  ).map(({ item, costUsd }) => ({ ...item, value: costUsd }));
  return (
    <>
      <BarList label={label} items={rounded} formatValue={(usd) => <Money usd={usd} />} />
      <p className="mt-1 flex h-7 items-center justify-between border-t pl-2 font-semibold">
        Total <Money usd={addShown(rounded.map(({ value }) => value))} incomplete={incomplete} />
      </p>
    </>
  );
}
