import { InputError } from '@/lib/domain/input-error';
import type { PacsConfig } from './config';
import { instanceCount, isUid, query, TAGS, textOf, type Match } from './query';
import { PacsError } from './request';

export interface PacsSearch {
  patientId?: string;
  accession?: string;
  /** YYYY-MM-DD, inclusive. */
  dateFrom?: string;
  dateTo?: string;
}

export interface PacsExam {
  studyUid: string;
  patientId: string;
  /** In DICOM's form, FAMILY^GIVEN. */
  patientName: string;
  /** YYYY-MM-DD. */
  date: string | null;
  description: string;
  /** Null where the PACS does not say. */
  instances: number | null;
}

export const MAX_PACS_EXAMS = 200;

function dicomDate(date = ''): string {
  if (date && !/^\d{4}-\d\d-\d\d$/.test(date)) throw new InputError(`Write "${date}" as YYYY-MM-DD.`);
  return date.replaceAll('-', '');
}

function examOf(match: Match): PacsExam {
  const studyUid = textOf(match, 'studyUid');
  if (!isUid(studyUid)) throw new PacsError('The PACS listed an exam without a valid Study Instance UID.');
  return {
    studyUid,
    patientId: textOf(match, 'patientId'),
    patientName: textOf(match, 'patientName'),
    date: /^(\d{4})\D?(\d\d)\D?(\d\d)$/.exec(textOf(match, 'studyDate'))?.slice(1).join('-') ?? null,
    description: textOf(match, 'description'),
    instances: instanceCount(match),
  };
}

/** A server may ignore the filter on modality. */
const mayHoldCt = (match: Match): boolean => /^$|\bCT\b/.test(textOf(match, 'modalities'));

/** CT exams, by patient and date. `more` says that the search should be narrowed. */
export async function searchPacs(
  config: PacsConfig,
  search: PacsSearch,
): Promise<{ exams: PacsExam[]; more: boolean }> {
  const [from, to] = [dicomDate(search.dateFrom), dicomDate(search.dateTo)];
  if (from && to && from > to) throw new InputError('The first date of the search is after the last.');
  const parameters: [string, string][] = [
    [TAGS.modalities, 'CT'],
    [TAGS.patientId, search.patientId?.trim() ?? ''],
    [TAGS.accession, search.accession?.trim() ?? ''],
    [TAGS.studyDate, from || to ? `${from}-${to}` : ''],
    ['includefield', TAGS.description],
    ['limit', String(MAX_PACS_EXAMS + 1)],
  ];
  const { matches, capped } = await query(
    config,
    '/studies',
    parameters.filter(([, value]) => value),
  );
  const exams = matches.slice(0, MAX_PACS_EXAMS).filter(mayHoldCt).map(examOf);
  exams.sort((a, b) => a.patientId.localeCompare(b.patientId) || (a.date ?? '').localeCompare(b.date ?? ''));
  return { exams, more: capped || matches.length > MAX_PACS_EXAMS };
}
