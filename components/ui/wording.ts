export const count = (n: number, noun: string): string =>
  `${n.toLocaleString('en')} ${noun}${n === 1 ? '' : 's'}`;

export const interval = (days: number | null): string =>
  days === null ? 'interval unknown' : `${count(days, 'day')} apart`;

export const moment = (time: string | null): string =>
  time ? new Date(time).toLocaleString(undefined, { dateStyle: 'medium', timeStyle: 'short' }) : '—';
