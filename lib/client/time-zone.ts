export const TIME_ZONE_COOKIE = "hookscope-time-zone";

let zone: string | undefined;

/** In a browser, the viewer's. Asked once, as every card of a page needs it and each asking builds a formatter. */
export function localTimeZone(): string {
  zone ??= Intl.DateTimeFormat().resolvedOptions().timeZone;
  return zone;
}
