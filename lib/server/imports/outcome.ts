import type { ImportResult, Totals } from '@/lib/contracts/imports';
import { audit } from '../audit';
import { caseLabel } from '../cases/case-facts';
import type { SavedCase, SavedPatient } from '../cases/save-patient';
import type { Import } from '../db/generated/client';
import type { Transaction } from '../db/transaction';

const sum = <Entry>(entries: Entry[], value: (entry: Entry) => number | boolean): number =>
  entries.reduce((total, entry) => total + Number(value(entry)), 0);

async function caseNotes(tx: Transaction, saved: SavedCase): Promise<string[]> {
  const label = caseLabel(saved);
  const notes = saved.kept.map(
    (what) => `${label} keeps its own version of ${what}, which differs from the table's.`,
  );
  if (saved.reverses)
    notes.push(`${label} has the exams of ${caseLabel({ number: saved.reverses })} in the other order.`);
  if (saved.created || saved.itemsAdded === 0) return notes;
  const submitted = await tx.assignment.count({ where: { caseId: saved.id, submittedAt: { not: null } } });
  if (submitted > 0)
    notes.push(
      `Submitted reads of ${label} (${submitted}) lack the added items until their readers reopen them.`,
    );
  return notes;
}

/** Says what saving a patient did, and audits each change. Null is a patient of whom nothing could be saved. */
export async function recordOutcome(
  tx: Transaction,
  { id: importId, studyId, actorId }: Import,
  saved: SavedPatient | null,
): Promise<ImportResult & { totals: Totals }> {
  const { cases = [], exams = [], notesAdded = 0 } = saved ?? {};
  const record = (action: string, subjectId: string, detail = {}): Promise<void> =>
    audit(tx, actorId, { action, subjectId, studyId, detail: { importId, ...detail } });
  const notes: string[] = [];
  for (const found of cases) {
    notes.push(...(await caseNotes(tx, found)));
    if (found.created || found.itemsAdded + found.reportsAdded > 0) await record('case.import', found.id);
  }
  for (const { scanId, scanChange, readsFlagged } of exams) {
    if (scanChange === 'outdated')
      notes.push(
        `A scan of ${saved?.pseudonym} is in the study in a later or fuller version than this copy. That version stays.`,
      );
    if (scanChange === 'corrected')
      notes.push(
        `A scan of ${saved?.pseudonym} differs from the study's, and is now its next version. Reads flagged: ${readsFlagged}.`,
      );
    if (scanId && (scanChange === 'corrected' || scanChange === 'added'))
      await record(scanChange === 'added' ? 'scan.import' : 'scan.correct', scanId, { readsFlagged });
  }
  if (saved && notesAdded > 0) await record('notes.import', saved.id, { notesAdded });
  return {
    cases: cases.map((found) => ({
      id: found.id,
      label: caseLabel(found),
      created: found.created,
      itemsAdded: found.itemsAdded,
    })),
    notes,
    totals: {
      created: sum(cases, ({ created }) => created),
      known: sum(cases, ({ created }) => !created),
      itemsAdded: sum(cases, ({ itemsAdded }) => itemsAdded),
      reportsAdded: sum(cases, ({ reportsAdded }) => reportsAdded),
      notesAdded,
      scansAdded: sum(exams, ({ scanChange }) => scanChange === 'added'),
      scansCorrected: sum(exams, ({ scanChange }) => scanChange === 'corrected'),
      scansFailed: 0,
      readsFlagged: sum(exams, ({ readsFlagged }) => readsFlagged),
    },
  };
}
