import type { ReactNode } from 'react';
import type { Dispute } from '@/lib/contracts/adjudication';
import type { Part } from '@/lib/domain/adjudication/part';
import { AS_WRITTEN } from '@/lib/domain/adjudication/wording-part';
import type { Report } from '@/lib/domain/benchmarks/delta/change-event';
import { editOf } from '@/lib/domain/benchmarks/delta/report-edit';
import { ReportDiff } from '../review/report-diff';

const editsOf = (given: Report, reads: Dispute['reads']) =>
  reads.flatMap(({ label, value }) => {
    const edited = value.kind === 'report' && editOf(given, value);
    return edited ? [{ name: `${label}’s edit`, value, edited }] : [];
  });

/** An edit is too long for a column, so it stands above the table, and is only named there. */
export function WordingEdits({ given, reads }: { given: Report; reads: Dispute['reads'] }): ReactNode {
  return editsOf(given, reads).map(({ name, edited }) => (
    <section key={name} aria-label={name} className="border-line rounded-md border p-2">
      <h2 className="mb-1 text-xs font-semibold">{name}</h2>
      <ReportDiff given={given} edited={edited} changedOnly />
    </section>
  ));
}

/** What a column of the table says for an answer. */
export function briefly({ content, reads }: Dispute, part: Part, said: string): string {
  if (content.kind !== 'report' || part.key !== 'wording' || said === AS_WRITTEN) return said;
  return editsOf(content, reads).find(({ value }) => part.said(value) === said)?.name ?? 'Your own wording';
}
