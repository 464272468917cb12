/** How a request is paid for, where the record says. */
export const BILLINGS = ["billed", "subscription"] as const;
export type Billing = (typeof BILLINGS)[number];

const LABELS: Record<string, string> = { billed: "Billed", subscription: "Subscription" } satisfies Record<
  Billing,
  string
>;

export const billingLabel = (billing: string | null): string => LABELS[billing ?? ""] ?? "Not recorded";
