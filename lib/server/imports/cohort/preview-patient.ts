import type { ExamPreview, PatientPreview } from '@/lib/contracts/cohort';
import { identifierWarning, pairWarnings, textWarnings } from '@/lib/domain/cohort/case-warnings';
import {
  samePair,
  type Exclusion,
  type PairingOptions,
  type PatientChoices,
} from '@/lib/domain/cohort/cohort';
import { importedItems } from '@/lib/domain/cohort/imported-text';
import { isInStudy, planPatient, type PlannedExam } from '@/lib/domain/cohort/plan-patient';
import { ctRateExam } from '@/lib/domain/cohort/scan-names';
import { daysBetween } from '@/lib/domain/dates';
import { TIMEPOINTS } from '@/lib/domain/imaging/volume';
import { textOfCases } from '@/lib/formats/case-table/cohort-text';
import type { PatientFile } from './workspace';

const MOST_WARNINGS = 10;

function examPreview(exam: PlannedExam): ExamPreview {
  const { key, label, date, scan, scans, excluded, labels } = exam;
  const stored = isInStudy(exam);
  const unasked = stored && !scan && scans.length > 0;
  // Only its name says that a file is the stored scan again.
  const storedPath = exam.known?.scan?.path;
  const isFromElsewhere = stored && scan && !scan.seriesUid && scan.path !== storedPath;
  return {
    key,
    label,
    date,
    scanId: scan?.id ?? null,
    scans: scans.map((each) => ({ ...each, spacingMm: each.spacingUnknown ? null : each.spacingMm })),
    stored,
    findings: Object.entries(labels ?? {}).flatMap(([name, value]) => (value === 1 ? [name] : [])),
    excluded,
    warnings: [
      ...(scan?.notChest ? [scan.notChest] : []),
      ...(excluded ? [] : (scan?.warnings ?? [])),
      ...(isFromElsewhere
        ? [
            `The study has this exam from ${storedPath}. If this file differs, it becomes that scan's next version.`,
          ]
        : []),
      ...(unasked ? ['The study keeps its own scan of this exam, unless you choose one here.'] : []),
    ],
  };
}

/** Nothing promises that CT-RATE's letters or its dates are in order, so a disagreement is worth a look. */
function letterWarning(exams: PlannedExam[]): string[] {
  const letters = exams.flatMap(({ key, date }) => (date && ctRateExam(`${key}_1`) ? [key] : []));
  const isInOrder = letters.every(
    (key, n) => n === 0 || letters[n - 1].length < key.length || letters[n - 1] < key,
  );
  return isInOrder
    ? []
    : ["The exams' dates are in another order than their letters. The dates were followed."];
}

export function previewPatient(
  { patient, rows }: PatientFile,
  options: PairingOptions,
  choices: PatientChoices,
): PatientPreview {
  const { exams, cases: pairs, orderFixed, needsOrder } = planPatient(patient, options, choices);
  const { cases, clinicalNotes, warnings } = textOfCases(pairs, rows);
  const knownNames = patient.personNames;
  const all = [
    ...patient.warnings,
    ...letterWarning(exams),
    ...warnings,
    ...identifierWarning(
      'The text of the clinical notes',
      clinicalNotes.map(({ text }) => text),
      knownNames,
    ),
  ];
  return {
    sourceId: patient.sourceId,
    exams: exams.map(examPreview),
    cases: cases.map(({ text, ...pair }) => {
      const [baseline, followup] = TIMEPOINTS.map((timepoint) =>
        exams.find(({ key }) => key === pair[timepoint]),
      );
      const dates = { baseline: baseline?.date ?? null, followup: followup?.date ?? null };
      return {
        ...pair,
        intervalDays: dates.baseline && dates.followup ? daysBetween(dates.baseline, dates.followup) : null,
        known: patient.knownCases.some((known) => samePair(known, pair)),
        reports: TIMEPOINTS.filter((timepoint) => text.sourceReports[timepoint]).length,
        items: importedItems(text).length,
        warnings: [
          ...(baseline && followup ? pairWarnings(baseline, followup) : []),
          ...textWarnings(text, followup && !baseline ? null : dates, knownNames),
        ],
      };
    }),
    notes: clinicalNotes.length,
    orderFixed,
    needsOrder,
    warnings:
      all.length > MOST_WARNINGS
        ? [...all.slice(0, MOST_WARNINGS), `And ${all.length - MOST_WARNINGS} more.`]
        : all,
  };
}

export interface PatientCounts {
  cases: number;
  needsOrder: boolean;
  hasWarnings: boolean;
  exclusions: Exclusion[];
}

/** What the preview counts and filters by. */
export const countsOf = ({ cases, exams, needsOrder, warnings }: PatientPreview): PatientCounts => ({
  cases: cases.length,
  needsOrder,
  hasWarnings: [{ warnings }, ...exams, ...cases].some((part) => part.warnings.length > 0),
  exclusions: exams.flatMap(({ excluded }) => excluded ?? []),
});
