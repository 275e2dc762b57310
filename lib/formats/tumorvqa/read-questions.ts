import { createHash } from 'node:crypto';
import { derivationSchema } from '@/lib/contracts/tumorvqa-item';
import { storable } from '@/lib/contracts/values';
import { letterOf, MAX_OPTIONS, SCAN_FIELDS } from '@/lib/domain/benchmarks/tumorvqa/question';
import type { Derivation, TumorDetail, TumorQuestion } from '@/lib/domain/benchmarks/tumorvqa/question';
import {
  levelNamed,
  subtypeNamed,
  SUBTYPES,
  type SubtypeFacts,
} from '@/lib/domain/benchmarks/tumorvqa/subtypes';
import { TOOL_NAMES } from '@/lib/domain/benchmarks/tumorvqa/tools/trace';
import { InputError } from '@/lib/domain/input-error';
import { parseNumber } from '@/lib/domain/parse-number';
import { readTable } from '../tables/read-table';
import { fieldReader, isColumnOf } from './fields';

const COLUMNS = {
  qid: ['qid', 'question_id', 'id'],
  itemId: ['item_id'],
  imageId: ['image_id', 'bdmap_id', 'scan_id', 'case_id'],
  baselineImageId: ['baseline_image_id'],
  question: ['question'],
  answer: ['answer'],
  choiceText: ['mc_question', 'multiple-choice question'],
  options: ['options'],
  key: ['correct_option'],
  organ: ['organ'],
  lesion: ['lesion'],
  level: ['question_type'],
  subtype: ['question_subtype', 'subtype'],
  tools: ['requires_tools'],
  split: ['split'],
  reasoning: ['reasoning'],
  trace: ['trace'],
  evidence: ['evidence'],
  ...{
    spacing: ['spacing'],
    shape: ['shape'],
    sex: ['sex'],
    age: ['age'],
    scanner: ['scanner'],
    contrast: ['contrast'],
  },
};
type Get = (field: keyof typeof COLUMNS) => string;

export interface FileQuestion {
  row: number;
  itemId: string;
  imageId: string;
  baselineImageId: string;
  split: string | null;
  content: TumorQuestion;
  answer: string | null;
  detail: TumorDetail;
}

export interface QuestionFile {
  questions: FileQuestion[];
  skipped: { row: number; reason: string }[];
  notes: string[];
}

/** "Which? A: one B: two". Each option runs to the next letter in order, so one may itself hold "A:" or "D:". */
export function splitOptions(text: string): { stem: string; options: string[] } {
  for (const mark of [':', '[.)]']) {
    const marker = (place: number): RegExp =>
      new RegExp(String.raw`(?:^|[\s,;]|(?<=\?))\(?${letterOf(place)}${mark}${mark === ':' ? '' : '\\s'}`);
    // The options follow the question mark, if there is one before them.
    const asked = text.indexOf('?') + 1;
    const from = marker(0).test(text.slice(asked)) ? asked : 0;
    const parts: string[] = [];
    let rest = text.slice(from);
    for (let found; parts.length < MAX_OPTIONS && (found = marker(parts.length).exec(rest));) {
      parts.push(rest.slice(0, found.index));
      rest = rest.slice(found.index + found[0].length);
    }
    if (parts.length === 0) continue;
    const options = [...parts.slice(1), rest].map((option) => option.trim().replace(/[,;]$/, ''));
    return { stem: (text.slice(0, from) + parts[0]).trim(), options };
  }
  return { stem: text, options: [] };
}

function parsed(cell: string): unknown {
  try {
    return cell ? JSON.parse(cell) : null;
  } catch {
    return null;
  }
}

/** A subtype that is not among the 42 takes the type that its answer has. */
function factsOf(get: Get, subtype: string, question: string): SubtypeFacts | null {
  const known = subtypeNamed(subtype);
  const level = levelNamed(get('level')) ?? (known && SUBTYPES[known].level);
  if (!level) return null;
  if (known) {
    const { answerType, unit } = SUBTYPES[known];
    return { level, answerType, unit: unit === 'cm' && /\b(?:mm|millimet)/i.test(question) ? 'mm' : unit };
  }
  const isBinary = /^(?:yes|no)\.?$/i.test(get('answer'));
  return {
    level,
    answerType: isBinary ? 'binary' : parseNumber(get('answer')) === null ? 'categorical' : 'numeric',
    unit: null,
  };
}

/** A file that DeltaRead wrote brings its traces. The study's masks did not make them, so they never go stale. */
function derivationOf(get: Get): Derivation | null {
  if (!get('trace')) return null;
  const given = {
    reasoning: get('reasoning'),
    trace: parsed(get('trace')),
    evidence: parsed(get('evidence')) ?? [],
  };
  return derivationSchema.safeParse({ subject: '', ...given, labels: [], thresholds: [] }).data ?? null;
}

function questionOf(get: Get): Omit<FileQuestion, 'row'> | string {
  const split = splitOptions(get('choiceText') || get('question'));
  const listed = parsed(get('options'));
  const options =
    Array.isArray(listed) && listed.length <= MAX_OPTIONS
      ? listed.map((option) => storable(String(option)))
      : split.options;
  const question = (get('choiceText') && get('question')) || split.stem;
  const facts = factsOf(get, get('subtype'), question);
  if (!get('subtype')) return 'it has no subtype';
  if (!facts) return `“${get('subtype')}” is no known subtype, and the row gives no known question type`;
  const letters = [
    ...new Set(
      get('key')
        .toUpperCase()
        .match(/\b[A-Z]\b/g),
    ),
  ];
  const answer = get('answer') || null;
  const imageId = get('imageId');
  const isReworded = options.length > 0 && split.stem !== '' && split.stem !== question;
  return {
    itemId: get('itemId'),
    imageId,
    baselineImageId: get('baselineImageId'),
    split: get('split').toLowerCase() || null,
    content: {
      question,
      subtype: subtypeNamed(get('subtype')) ?? get('subtype'),
      ...facts,
      options,
      ...(isReworded && { choiceStem: split.stem }),
    },
    answer,
    detail: {
      kind: 'tumorvqa',
      format: 1,
      qid:
        get('qid') || `q_${createHash('sha256').update(`${imageId} ${question}`).digest('hex').slice(0, 12)}`,
      key: { letters, answer },
      organs: get('organ')
        .split(',')
        .map((organ) => organ.trim().replace(/^pancreatic$/i, 'pancreas'))
        .filter(Boolean),
      lesion: /^(?:false|none|0|)$/i.test(get('lesion')) ? null : get('lesion'),
      requiresTools: TOOL_NAMES.filter((tool) => get('tools').includes(tool)),
      scan: Object.fromEntries(SCAN_FIELDS.filter(get).map((field) => [field, get(field)])),
      derivation: derivationOf(get),
    },
  };
}

/** DeepTumorVQA's JSON, JSON Lines or CSV, of either version. A row that cannot be used is listed, and costs no other. */
export async function readQuestionFile(bytes: Uint8Array, name: string): Promise<QuestionFile> {
  const table = await readTable(bytes, name, { isKnownColumn: isColumnOf(COLUMNS) });
  const fields = fieldReader(table, COLUMNS);
  fields.require('subtype', 'the questions’ subtypes');
  const file: QuestionFile = { questions: [], skipped: [], notes: table.notes ?? [] };
  for (const row of table.rows) {
    const question = questionOf((field) => storable(fields.get(row, field)));
    if (typeof question === 'string') file.skipped.push({ row: row.number, reason: question });
    else file.questions.push({ row: row.number, ...question });
  }
  if (file.questions.length > 0) return file;
  const [first] = file.skipped;
  throw new InputError(
    first
      ? `${name}, row ${first.row}: ${first.reason}. No other row can be used either.`
      : `${name}: it holds no question.`,
  );
}
