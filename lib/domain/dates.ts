const DAY_MS = 86_400_000;

/** Dates are YYYY-MM-DD, and are reckoned in UTC so that daylight saving cannot lose a day. */
export const daysBetween = (earlier: string, later: string): number =>
  Math.round((Date.parse(later) - Date.parse(earlier)) / DAY_MS);

export const addDays = (date: string, days: number): string =>
  new Date(Date.parse(date) + days * DAY_MS).toISOString().slice(0, 10);
