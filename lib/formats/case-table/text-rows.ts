import type { ChangeEvent, Report } from '@/lib/domain/benchmarks/delta/change-event';
import type { FineBenchQuestion } from '@/lib/domain/benchmarks/finebench/question';
import type { SpatialQuestion } from '@/lib/domain/benchmarks/spatialvqa/question';
import type { Timepoint } from '@/lib/domain/imaging/volume';
import { InputError } from '@/lib/domain/input-error';
import { readTables } from '../tables/read-table';
import { nameKey, type Table } from '../tables/table';
import { cellsOf, isKnownColumn, keyword, type Cells, type ColumnMapping, type Field } from './columns';
import { datesIn } from './dates';
import { listedEvents, singleEvent } from './events';
import { fineBenchQuestion, looksLikeFineBench, spatialQuestion } from './questions';

interface Asked {
  timepoint: Timepoint | null;
  answer: string | null;
  support: string | null;
}

/** A null timepoint is left to the scan that the row names. */
export type TextPart =
  | { kind: 'sourceReport'; timepoint: Timepoint | null; report: Report }
  | { kind: 'differenceReport'; report: Report; model?: string }
  | { kind: 'note'; date: string; text: string }
  | { kind: 'events'; events: ChangeEvent[]; model?: string }
  | ({ kind: 'finebench'; question: FineBenchQuestion } & Asked)
  | ({ kind: 'spatialvqa'; question: SpatialQuestion } & Asked);

/** A row's text, and what it says about the case that the text belongs to. */
export interface TextRow {
  place: string;
  patient: string | null;
  scan: string | null;
  pair: Record<Timepoint, string> | null;
  /** Of the exam that the row is about, and of the pair's two. */
  dates: Record<'exam' | Timepoint, string | null>;
  timepoint: Timepoint | null;
  split: string | null;
  parts: TextPart[];
}

const KINDS = {
  'baseline report': ['baseline', 'prior report'],
  'follow-up report': ['follow-up', 'current report'],
  'difference report': ['difference', 'synthesized report', 'synthesised report'],
  event: ['events', 'change event'],
  finebench: ['ct-finebench'],
  spatialvqa: ['ct-spatialvqa', 'spatial'],
  question: [],
  report: [],
  note: ['clinical note', 'treatment', 'laboratory', 'lab'],
};
const TIMEPOINTS: Record<Timepoint, string[]> = { baseline: ['prior', 'a'], followup: ['current', 'b'] };
const CONTENT: Field[] = [
  'text',
  'findings',
  'impression',
  'baselineFindings',
  'followupFindings',
  'differenceFindings',
  'events',
  'question',
  'note',
];

/** CT-RATE's word for a section that a report lacks. */
const given = (section: string): string => (/^not given\.?$/i.test(section) ? '' : section);

function reportOf(findingsCell: string, impressionCell: string): Report | null {
  const [findings, impression] = [given(findingsCell), given(impressionCell)];
  const [before, ...after] = impression
    ? [findings]
    : findings.split(/(?:^|\n|(?<=\.)\s)\s*(?:difference )?impressions?\s*:/i);
  const report = {
    findings: before.replace(/^(difference )?findings\s*:/i, '').trim(),
    impression: impression || after.map((part) => part.trim()).join('\n'),
  };
  return report.findings || report.impression ? report : null;
}

/** The parts that have columns of their own, as in a table with one row a case. */
function widePartsOf(cells: Cells): TextPart[] {
  const parts: TextPart[] = [];
  for (const timepoint of ['baseline', 'followup'] as const) {
    const report = reportOf(cells.get(`${timepoint}Findings`), cells.get(`${timepoint}Impression`));
    if (report) parts.push({ kind: 'sourceReport', timepoint, report });
  }
  const report = reportOf(cells.get('differenceFindings'), cells.get('differenceImpression'));
  if (report) parts.push({ kind: 'differenceReport', report });
  if (cells.get('events')) parts.push({ kind: 'events', events: listedEvents(cells) });
  return parts;
}

function noteOf(cells: Cells, field: Field, date: string | null): TextPart {
  if (!cells.get(field)) throw cells.fault(field, 'the clinical note is empty');
  if (!date) throw cells.fault('date', 'a clinical note needs a date');
  return { kind: 'note', date, text: cells.get(field) };
}

/** The one thing that the row is, by its `kind` or else by the cells that it fills. */
function ownPartOf(cells: Cells, namesExam: boolean, date: string | null): TextPart | null {
  const implied = cells.get('question')
    ? 'question'
    : cells.get('type') && cells.has('text')
      ? 'event'
      : null;
  const kind = keyword(cells, 'kind', KINDS) ?? implied;
  const timepoint = date ? timepointOf(cells) : keyword(cells, 'timepoint', TIMEPOINTS);
  if (kind === 'note') return cells.get('note') ? null : noteOf(cells, 'text', date);
  if (kind === 'event') return cells.get('events') ? null : { kind: 'events', events: [singleEvent(cells)] };
  if (kind === 'question' || kind === 'finebench' || kind === 'spatialvqa') {
    const text = cells.get('question') || cells.get('text');
    if (!text) throw cells.fault('question', 'the question is missing');
    const asked = { timepoint, answer: cells.get('answer') || null, support: cells.get('support') || null };
    return kind === 'finebench' || (kind === 'question' && looksLikeFineBench(cells))
      ? { kind: 'finebench', question: fineBenchQuestion(cells, text), ...asked }
      : { kind: 'spatialvqa', question: spatialQuestion(cells, text), ...asked };
  }

  const report = reportOf(cells.get('findings') || cells.get('text'), cells.get('impression'));
  if (!report && kind) throw cells.fault('text', 'the report is empty');
  if (!report) return null;
  if (kind === 'baseline report') return { kind: 'sourceReport', timepoint: 'baseline', report };
  if (kind === 'follow-up report') return { kind: 'sourceReport', timepoint: 'followup', report };
  if (kind === 'difference report' || cells.get('model')) return { kind: 'differenceReport', report };
  if (timepoint || namesExam) return { kind: 'sourceReport', timepoint, report };
  // CT-ΔBench's references and predictions hold only a patient, findings and an impression.
  if (!cells.get('text')) return { kind: 'differenceReport', report };
  throw cells.fault(
    'kind',
    'say whether this text is a baseline report, follow-up report, difference report or event',
  );
}

function timepointOf(cells: Cells): Timepoint | null {
  const written = nameKey(cells.get('timepoint'));
  const isIt = (timepoint: Timepoint): boolean => [timepoint, ...TIMEPOINTS[timepoint]].includes(written);
  return isIt('baseline') ? 'baseline' : isIt('followup') ? 'followup' : null;
}

/** In a cohort a date names an exam, as in a RIS export. A lone pair has no use for that. */
export function rowsOf(table: Table, cohort?: { mapping: ColumnMapping }): TextRow[] {
  const rows = table.rows.map(cellsOf(table, cohort?.mapping));
  const isNote = (cells: Cells): boolean =>
    cells.get('note') !== '' ||
    ['note', ...KINDS.note].some((word) => nameKey(word) === nameKey(cells.get('kind')));
  const datesOf = (field: Field): (string | null)[] =>
    cohort || rows.some(isNote) ? datesIn(rows, field) : [];
  const [exam, from, to] = [datesOf('date'), datesOf('baselineDate'), datesOf('followupDate')];
  const holdsText = hasContent(table, cohort?.mapping);
  return rows.map((cells, n) => {
    // SpatialVQA's files call a volume a case.
    const isVolume = /\.(nii(\.gz)?|np[yz]|mh[ad]|nrrd)$/i.test(cells.get('patient'));
    const scan = cells.get('scan') || (isVolume ? cells.get('patient') : null);
    const [baseline, followup] = [cells.get('baselineScan'), cells.get('followupScan')];
    const date = exam[n] ?? null;
    const own = holdsText && ownPartOf(cells, scan !== null || (cohort !== undefined && date !== null), date);
    const model = cells.get('model') || undefined;
    const parts = [...widePartsOf(cells), ...(own ? [own] : [])].map((part): TextPart =>
      part.kind === 'differenceReport' || part.kind === 'events' ? { ...part, model } : part,
    );
    if (cells.get('note')) parts.push(noteOf(cells, 'note', date));
    const onlyNotes = parts.length > 0 && parts.every(({ kind }) => kind === 'note');
    return {
      place: cells.place,
      patient: (!isVolume && cells.get('patient')) || null,
      scan,
      pair: baseline && followup ? { baseline, followup } : null,
      dates: { exam: onlyNotes ? null : date, baseline: from[n] ?? null, followup: to[n] ?? null },
      timepoint: timepointOf(cells),
      split: cells.get('split').normalize('NFKC').toLowerCase().replace(/\.$/, '') || null,
      parts,
    };
  });
}

export function hasContent(table: Table, mapping?: ColumnMapping): boolean {
  const header = cellsOf(table, mapping)({ number: 0, cells: {} });
  return CONTENT.some((field) => header.has(field));
}

/** Reports, events and questions from one file. `notes` says what in it was not used. */
export async function readTextRows(
  bytes: Uint8Array,
  name: string,
): Promise<{ rows: TextRow[]; notes: string[] }> {
  const tables = await readTables(bytes, name, { isKnownColumn });
  if (!tables.some((table) => hasContent(table))) {
    throw new InputError(
      `${name}: no column holds reports, events or questions. Name one text, findings, events or question; it has ${tables[0].columns.slice(0, 12).join(', ')}.`,
    );
  }
  const notes = tables.flatMap((table) => {
    if (!hasContent(table)) return [`${table.name} has no reports, events or questions, and was not used.`];
    const unknown = table.columns.filter((column) => !isKnownColumn(column));
    return unknown.length > 0 ? [`${table.name}: these columns were not used: ${unknown.join(', ')}.`] : [];
  });
  return { rows: tables.flatMap((table) => (hasContent(table) ? rowsOf(table) : [])), notes };
}
