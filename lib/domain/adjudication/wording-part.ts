import type { Report } from '@/lib/domain/benchmarks/delta/change-event';
import { editOf, isSameReport } from '@/lib/domain/benchmarks/delta/report-edit';
import type { ValueOf } from '@/lib/domain/study/response';
import { describeChanges } from '@/lib/domain/word-diff';
import type { Part } from './part';

type Read = ValueOf<'report'>;

export const AS_WRITTEN = 'As written';
const SECTION_LABELS = { findings: 'Findings', impression: 'Impression' } as const;

/** The report's wording is a part only once somebody has edited it. Leaving it alone is then an answer too. */
export function wordingParts(given: Report, values: Read[]): Part<Read>[] {
  if (values.every((value) => editOf(given, value) === null)) return [];
  return [
    {
      key: 'wording',
      label: 'Wording',
      said(value) {
        const edited = editOf(given, value);
        if (!edited) return AS_WRITTEN;
        return (['findings', 'impression'] as const)
          .flatMap((section) =>
            describeChanges(given[section], edited[section]).map(
              (line) => `${SECTION_LABELS[section]}: ${line}`,
            ),
          )
          .join('\n');
      },
      isAbsent: (value) => editOf(given, value) === null,
      agree: (a, b) => isSameReport(a.edited ?? given, b.edited ?? given),
      take: ({ kind, ratings, comment }, { edited }) => ({
        kind,
        ratings,
        comment,
        ...(edited && { edited }),
      }),
    },
  ];
}
