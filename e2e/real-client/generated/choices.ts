import { Random } from "@/lib/demo/random";

/** The seeded choices of one scenario. */
export class Choices extends Random {
  #names = 0;

  /** Takes one of the options, each as often as its weight says. A weight of `false` rules an option out. */
  oneOf<T>(options: [weight: number | false, make: () => T][]): T {
    return this.pick(options.flatMap(([weight, make]) => Array.from({ length: weight || 0 }, () => make)))();
  }

  some<T>(low: number, high: number, make: () => T): T[] {
    return Array.from({ length: this.between(low, high) }, make);
  }

  /** A word that is in no other of the scenario's names. */
  name(prefix: string): string {
    return `${prefix}-${String(++this.#names).padStart(3, "0")}`;
  }
}
