import type { HookHealth, Hooks, UnnamedHooks } from "@/lib/model/api/hooks";

/** A row of the table: one hook, or all of an event's runs that lack a name for the same reason. */
export type HookRow = HookHealth & { why?: UnnamedHooks["why"] };

export const WHY_UNNAMED = {
  expired: {
    label: "Name expired",
    meaning: "The commands of these hooks have expired. Their runs are still counted.",
  },
  unrecorded: {
    label: "Name not recorded",
    meaning:
      "The record does not say which hook or mod this was. A block shows the candidates. A command under hookscope wrap is always named.",
  },
};

export function hookRowsOf({ items, unnamed }: Hooks): HookRow[] {
  const rest = { registrations: [], mistakes: [], suggestion: null };
  return [
    ...items,
    ...unnamed.map((row) => ({
      ...row,
      ...rest,
      command: WHY_UNNAMED[row.why].label,
      runsExact: row.why === "expired",
    })),
  ];
}
