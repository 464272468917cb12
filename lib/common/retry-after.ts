/** The wait that a Retry-After header asks for, in seconds or as a date. Without one it is 0. */
export const retryAfterMs = (header: string | null | undefined, nowMs = Date.now()): number =>
  Math.max(0, (Number.isNaN(Number(header)) ? Date.parse(header ?? "") - nowMs : Number(header) * 1000) || 0);
