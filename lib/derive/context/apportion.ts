import { sumOf } from "@/lib/common/lists";

/** Whole shares of `total` in proportion to `weights`. They add up exactly, unless every weight is 0. */
export function apportion(total: number, weights: readonly number[]): number[] {
  const whole = sumOf(weights, (weight) => weight);
  let [reached, given] = [0, 0];
  return weights.map((weight) => {
    reached += weight;
    const share = (whole > 0 ? Math.round(total * (reached / whole)) : 0) - given;
    given += share;
    return share;
  });
}
