import { TIMEPOINTS, type Timepoint } from '../imaging/volume';
import { findIdentifiers, type Identifier } from './identifiers';
import { importedItems, type ImportedText } from './imported-text';
import type { PlannedExam } from './plan-patient';
import { differences } from './suggest-series';
import { comparesWithThirdExam } from './third-exam';

const KINDS: Record<Identifier['kind'], string> = {
  name: 'name',
  date: 'date',
  recordNumber: 'record number',
  contact: 'contact',
};
const QUOTED = 5;

/** It quotes what it found, and so is for the PI alone. */
export function identifierWarning(what: string, texts: string[], knownNames: string[]): string[] {
  const found = findIdentifiers(texts.join('\n'), knownNames);
  const distinct = [...new Set(found.map(({ kind, text }) => `"${text}" (${KINDS[kind]})`))];
  if (distinct.length === 0) return [];
  const more = distinct.length > QUOTED ? ` and ${distinct.length - QUOTED} more` : '';
  return [
    `${what} may identify the patient, and is kept as it is: ${distinct.slice(0, QUOTED).join(', ')}${more}.`,
  ];
}

function proseOf(text: ImportedText): string[] {
  const reports = TIMEPOINTS.flatMap((timepoint) => text.sourceReports[timepoint] ?? []);
  return [
    ...reports.flatMap(({ findings, impression }) => [findings, impression]),
    ...importedItems(text).flatMap(({ content, referenceAnswer, support }) => {
      if (content.kind === 'report') return [content.findings, content.impression];
      if (content.kind === 'events') return content.events.map((event) => event.text);
      return [content.question, referenceAnswer ?? '', support ?? ''];
    }),
  ];
}

/** `dates` are the true ones. They are null for a case of one exam, whose report may compare with any other. */
export function textWarnings(
  text: ImportedText,
  dates: Record<Timepoint, string | null> | null,
  knownNames: string[],
): string[] {
  const third = dates && comparesWithThirdExam(text.sourceReports, dates);
  return [...(third ? [third] : []), ...identifierWarning('The text', proseOf(text), knownNames)];
}

export function pairWarnings(baseline: PlannedExam, followup: PlannedExam): string[] {
  const [from, to] = [baseline.date, followup.date];
  const unlike = baseline.scan && followup.scan ? differences(baseline.scan, followup.scan) : [];
  const hasScan = ({ scan, known }: PlannedExam): boolean => Boolean(scan ?? known?.scan);
  return [
    from && to && from > to && 'The baseline is dated after the follow-up.',
    from && from === to && 'Both exams are of one day: check that they are not two parts of one exam.',
    unlike.length > 0 && `The scans differ in a way that can look like change: ${unlike.join('; ')}.`,
    hasScan(baseline) !== hasScan(followup) &&
      `The ${hasScan(baseline) ? 'follow-up' : 'baseline'} has no scan yet. Import it to complete the case.`,
  ].filter((warning) => typeof warning === 'string');
}
