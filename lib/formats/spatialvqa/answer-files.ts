import type { Answered } from '@/lib/domain/benchmarks/spatialvqa/judge/built-in-judge';
import type { SpatialCategory } from '@/lib/domain/benchmarks/spatialvqa/question';
import type { Vote } from '@/lib/domain/benchmarks/spatialvqa/scoring/jury';
import { InputError } from '@/lib/domain/input-error';
import { cellsOf } from '../case-table/columns';
import { spatialQuestion } from '../case-table/questions';
import { readTable } from '../tables/read-table';
import { nameKey, type Table, type TableRow } from '../tables/table';

/** The authors' names first. */
const COLUMNS = {
  question: ['question'],
  answer: ['answer', 'reference', 'reference answer', 'ground truth'],
  prediction: ['prediction', 'predicted answer', 'pred', 'response', 'output'],
  volume: ['case_id', 'image_path', 'VolumeName', 'volume', 'id'],
  questionId: ['question_id'],
  vote: ['is_correct', 'correct', 'verdict'],
  reason: ['reasoning', 'reason'],
};
type Column = keyof typeof COLUMNS;

export interface AnswerRow extends Answered {
  /** The file and the row. */
  place: string;
  /** As `volumeKey` gives it, or an empty string. */
  volume: string;
  questionId: string;
  categories: SpatialCategory[];
}

/** A volume's name without its folder or extension, since models read the same volume from `.npy` and `.npz` copies. */
export const volumeKey = (path: string): string =>
  (path.split(/[\\/]/).at(-1) ?? '').replace(/(?:\.(?:nii|gz|np[yz]|mha|nrrd|pt))+$/i, '');

export const questionKey = (...parts: string[]): string =>
  JSON.stringify(parts.map((part) => part.replace(/\s+/g, ' ').trim()));

async function open(
  bytes: Uint8Array,
  name: string,
  needed: Column[][],
): Promise<Table & { cell(row: TableRow, column: Column): string }> {
  const known = Object.values(COLUMNS).flat().map(nameKey);
  const table = await readTable(bytes, name, { isKnownColumn: (column) => known.includes(nameKey(column)) });
  const found = new Map(
    Object.entries(COLUMNS).map(([column, names]) => [
      column,
      names.flatMap((wanted) => table.columns.filter((own) => nameKey(own) === nameKey(wanted))),
    ]),
  );
  const lacking = needed.find((choices) => choices.every((column) => !found.get(column)?.length));
  if (lacking) {
    const wanted = lacking.map((column) => COLUMNS[column][0]).join(' or ');
    throw new InputError(
      `${table.name}: it has no column ${wanted}. Its columns are ${table.columns.slice(0, 20).join(', ')}.`,
    );
  }
  const cell = ({ cells }: TableRow, column: Column): string =>
    found
      .get(column)
      ?.map((own) => cells[own])
      .find(Boolean) ?? '';
  return { ...table, cell };
}

async function rowsOf(
  bytes: Uint8Array,
  name: string,
  needed: Column[][],
): Promise<{ rows: AnswerRow[]; notes: string[] }> {
  const table = await open(bytes, name, needed);
  const cellsIn = cellsOf(table);
  const rows = table.rows.map((row) => {
    const cell = (column: Column): string => table.cell(row, column);
    const place = `${table.name}, row ${row.number}`;
    return {
      place,
      volume: volumeKey(cell('volume')),
      questionId: cell('questionId'),
      question: cell('question'),
      answer: cell('answer'),
      prediction: cell('prediction'),
      categories: spatialQuestion(cellsIn(row), '').categories,
    };
  });
  return { rows, notes: table.notes ?? [] };
}

/** `needsReference` where there is no release to take the reference answers from. */
export const readPredictionFile = (
  bytes: Uint8Array,
  name: string,
  needsReference: boolean,
): ReturnType<typeof rowsOf> =>
  rowsOf(
    bytes,
    name,
    needsReference ? [['prediction'], ['answer']] : [['prediction'], ['question', 'questionId']],
  );

export const readQuestionFile = (bytes: Uint8Array, name: string): ReturnType<typeof rowsOf> =>
  rowsOf(bytes, name, [['question'], ['answer']]);

const VOTES: [RegExp, boolean | null][] = [
  [/^(?:true|yes|correct|1(?:\.0+)?)$/i, true],
  [/^(?:false|no|incorrect|0(?:\.0+)?)$/i, false],
  [/^(?:|null|none|nan|n\/?a)$/i, null],
];

export async function readJudgeFile(bytes: Uint8Array, name: string): Promise<Vote[]> {
  const table = await open(bytes, name, [['question'], ['answer'], ['prediction'], ['vote']]);
  return table.rows.map((row) => {
    const cell = (column: Column): string => table.cell(row, column);
    const vote = VOTES.find(([pattern]) => pattern.test(cell('vote')));
    if (!vote)
      throw new InputError(
        `${table.name}, row ${row.number}: is_correct must be true, false or null, and is "${cell('vote').slice(0, 40)}".`,
      );
    return {
      question: cell('question'),
      answer: cell('answer'),
      prediction: cell('prediction'),
      isCorrect: vote[1],
      reason: cell('reason'),
    };
  });
}

type Named = Answered & { volume: string };

export const predictionLine = ({ volume, question, prediction, answer }: Named): string =>
  JSON.stringify({ case_id: volume, image_path: volume, question, prediction, answer });

export const judgeRecord = ({
  volume,
  question,
  answer,
  prediction,
  isCorrect,
  reason,
}: Named & Vote): string =>
  JSON.stringify({
    case_id: volume,
    question,
    answer,
    prediction,
    is_correct: isCorrect,
    reasoning: reason || null,
  });
