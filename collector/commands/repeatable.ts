/** For an option that may be given several times. One value stays a string, which is all that a 0.2.0 server takes. */
export const repeatable = (value: string, before?: string | string[]): string | string[] =>
  before === undefined ? value : [before, value].flat();
