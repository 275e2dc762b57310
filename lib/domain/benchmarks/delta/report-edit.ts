import type { Report } from './change-event';

export const MAX_SECTION_LENGTH = 50_000;

const spaced = (text: string): string => text.trim().replace(/\s+/g, ' ');

/** Only spacing is overlooked: a comma or a capital can change what a report says. */
export const isSameReport = (a: Report, b: Report): boolean =>
  spaced(a.findings) === spaced(b.findings) && spaced(a.impression) === spaced(b.impression);

/** A physician's wording, or null where they left the report as it was. */
export const editOf = (given: Report, { edited }: { edited?: Report }): Report | null =>
  edited && !isSameReport(given, edited) ? edited : null;
