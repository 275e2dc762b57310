const UNITS = ['bytes', 'kB', 'MB', 'GB', 'TB'];

/** In powers of a thousand, to three digits. */
export function sizeInWords(bytes: number): string {
  const rounded = Number(bytes.toPrecision(3));
  const power = Math.min(UNITS.length - 1, Math.floor(Math.log10(Math.max(1, rounded)) / 3));
  return `${(rounded / 1000 ** power).toLocaleString('en')} ${UNITS[power]}`;
}
