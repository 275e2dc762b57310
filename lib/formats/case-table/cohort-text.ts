import { samePair, type ExamPair } from '@/lib/domain/cohort/cohort';
import { noText, type ClinicalNote, type ImportedText } from '@/lib/domain/cohort/imported-text';
import { TIMEPOINTS, type Timepoint } from '@/lib/domain/imaging/volume';
import { isInputError } from '@/lib/domain/input-error';
import { addPart, markOf } from './gather-text';
import type { TextPart } from './text-rows';

/** A row that has found its patient. With neither an exam nor a pair, it is about the patient's one case. */
export interface PlacedRow {
  place: string;
  parts: TextPart[];
  exam?: string;
  pair?: ExamPair;
}

export type CaseWithText = ExamPair & { text: ImportedText };
type Target = [CaseWithText, Timepoint];

/** Null where it cannot be told which case is meant. */
function targetsOf(row: PlacedRow, part: TextPart, cases: CaseWithText[]): Target[] | null {
  const { exam, pair } = row;
  const inCase = (found: CaseWithText): Target => [found, markOf(part) ?? 'followup'];
  if (pair) return cases.filter((found) => samePair(found, pair)).map(inCase);
  if (!exam) return cases.length > 1 ? null : cases.map(inCase);
  const roles = TIMEPOINTS.toReversed().flatMap((timepoint) =>
    cases.filter((found) => found[timepoint] === exam).map((found): Target => [found, timepoint]),
  );
  const holdsWholeCase = row.parts.filter(({ kind }) => kind === 'sourceReport').length > 1;
  if (holdsWholeCase || !('timepoint' in part))
    return roles.length > 1 && roles[0][1] === 'baseline'
      ? null
      : roles.slice(0, 1).map(([found]) => inCase(found));
  // An exam's report is shown in each of its cases, and a question about it is asked once.
  return part.kind === 'sourceReport' ? roles : roles.slice(0, 1);
}

/** Deals a patient's rows to their cases. */
export function textOfCases(
  pairs: ExamPair[],
  rows: PlacedRow[],
): { cases: CaseWithText[]; clinicalNotes: ClinicalNote[]; warnings: string[] } {
  const cases = pairs.map((pair) => ({ ...pair, text: noText() }));
  const clinicalNotes: ClinicalNote[] = [];
  const warnings = new Set<string>();
  for (const row of rows) {
    for (const part of row.parts) {
      if (part.kind === 'note') {
        clinicalNotes.push({ date: part.date, text: part.text });
        continue;
      }
      const targets = targetsOf(row, part, cases);
      if (!targets)
        warnings.add(`${row.place} does not say which of the patient's cases it is about, and was not used.`);
      if (targets?.length === 0 && row.pair && cases.length > 0)
        warnings.add(`${row.place} is about a pair that is no case, and was not used.`);
      for (const [found, timepoint] of targets ?? []) {
        try {
          addPart(found.text, part, row.place, timepoint);
        } catch (error) {
          if (!isInputError(error)) throw error;
          warnings.add(`${error.message} The first is kept.`);
        }
      }
    }
  }
  return { cases, clinicalNotes, warnings: [...warnings] };
}
