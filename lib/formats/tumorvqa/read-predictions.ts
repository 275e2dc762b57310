import { storable } from '@/lib/contracts/values';
import { TUMOR_FORMS } from '@/lib/domain/benchmarks/tumorvqa/question';
import type { TumorPrediction } from '@/lib/domain/benchmarks/tumorvqa/scoring/score-run';
import { InputError } from '@/lib/domain/input-error';
import type { PredictionRow } from '@/lib/domain/leaderboard/join';
import { traceIn } from '../leaderboard/trajectory';
import { decodeText } from '../tables/decode-text';
import { readTable } from '../tables/read-table';
import type { Table } from '../tables/table';
import { fieldReader, isColumnOf, questionKeys } from './fields';

const COLUMNS = {
  qid: ['qid', 'question_id', 'id'],
  itemId: ['item_id'],
  imageId: ['image_id'],
  question: ['question'],
  reply: ['raw_output', 'reply', 'response', 'output', 'model_output', 'generated_text', 'text'],
  extracted: [
    'pred_answer',
    'prediction',
    'pred',
    'predicted',
    'predicted_answer',
    'predicted_option',
    'model_answer',
  ],
  answer: ['answer'],
  key: ['correct_option'],
  form: ['form'],
  trajectory: ['trajectory'],
};

/** `{"bench_00001": "A", …}` reads as one wide row. */
function byQid(table: Table, bytes: Uint8Array): Table {
  const isKnown = isColumnOf(COLUMNS);
  if (
    table.rows.length !== 1 ||
    table.columns.some(isKnown) ||
    !/^\s*\{/.test(decodeText(bytes.subarray(0, 200)))
  )
    return table;
  const rows = Object.entries(table.rows[0].cells).map(([qid, reply], place) => ({
    number: place + 1,
    cells: { qid, reply },
  }));
  return { ...table, columns: ['qid', 'reply'], rows };
}

/** The authors' result file, or any table of ids and replies. */
export async function readPredictionFile(
  bytes: Uint8Array,
  name: string,
): Promise<{ rows: PredictionRow<TumorPrediction | null>[]; notes: string[] }> {
  const table = byQid(await readTable(bytes, name, { isKnownColumn: isColumnOf(COLUMNS) }), bytes);
  const fields = fieldReader(table, COLUMNS);
  if (!fields.has('itemId') && !(fields.has('imageId') && fields.has('question')))
    fields.require('qid', 'the questions’ ids');
  // Beside a prediction or a key, `answer` is the reference's. Taken for the model's, it would score full marks.
  const usesAnswer =
    !fields.has('reply') && !fields.has('extracted') && fields.has('answer') && !fields.has('key');
  if (!usesAnswer && !fields.has('reply')) fields.require('extracted', 'the model’s answers');
  const rows = table.rows.map((row) => {
    const get = (field: keyof typeof COLUMNS): string => storable(fields.get(row, field));
    const place = `${table.name}, row ${row.number}`;
    const keys = questionKeys({
      itemId: get('itemId'),
      qid: get('qid'),
      imageId: get('imageId'),
      question: get('question'),
    });
    if (keys.length === 0) throw new InputError(`${place}: it has no question id.`);
    const [reply, extracted] = [get(usesAnswer ? 'answer' : 'reply'), get('extracted')];
    const form = TUMOR_FORMS.find((each) => each === get('form'));
    const prediction = {
      reply: reply || extracted,
      ...(reply && extracted && { extracted }),
      ...(form && { form }),
    };
    return {
      id: get('qid') || get('itemId') || `row ${row.number}`,
      place,
      keys,
      trace: traceIn(get('trajectory')),
      prediction: prediction.reply ? prediction : null,
    };
  });
  return { rows, notes: table.notes ?? [] };
}
