let zone: string | undefined;

/** Asked once, as every card of a page needs it and each asking builds a formatter. */
export function browserTimeZone(): string {
  zone ??= Intl.DateTimeFormat().resolvedOptions().timeZone;
  return zone;
}
