import type { Report } from '@/lib/domain/benchmarks/delta/change-event';
import { SECTIONS } from '@/lib/domain/benchmarks/delta/reading/statements';
import type { KeyedQuestion } from '@/lib/domain/benchmarks/finebench/build-questions';
import { ANSWER_RULE } from '@/lib/domain/benchmarks/finebench/prompts/ask-answers';
import { groupBy } from '@/lib/domain/group-by';
import { fineBenchQuestion } from '../case-table/questions';
import type { ReportTable } from '../delta/report-table';
import { joinKey, reportIdOf } from './report-rows';

/** By report. The columns are those of a release's `questions.jsonl`, and of an import. */
export function questionsIn(table: ReportTable): Map<string, KeyedQuestion[]> {
  if (!table.has('question') || !table.has('answer')) throw table.lacks('the columns question and answer');
  const rows = table.rows.filter(({ cells }) => cells.get('answer'));
  return new Map(
    [...groupBy(rows, (row) => joinKey(reportIdOf(row)))].map(([key, own]) => [
      key,
      own.map(({ cells }) => {
        if (!cells.get('question')) throw cells.fault('question', 'it is empty');
        return { ...fineBenchQuestion(cells, cells.get('question')), answer: cells.get('answer'), spans: [] };
      }),
    ]),
  );
}

export const questionRow = (asked: Omit<KeyedQuestion, 'spans'>): object => ({
  question: asked.question,
  answer: asked.answer,
  finding: asked.finding,
  attribute: asked.attribute,
  answer_type: asked.answerType,
  choices: asked.choices,
  unit: asked.unit,
});

export const CORPUS_FORMAT = 1;

/** One example for fine-tuning, as the chat `messages` that trainers read. */
export function corpusRow(asked: Omit<KeyedQuestion, 'spans'>, report: Report): object {
  const text = SECTIONS.map((section) => report[section])
    .filter(Boolean)
    .join('\n');
  return {
    format_version: CORPUS_FORMAT,
    ...questionRow(asked),
    messages: [
      { role: 'system', content: ANSWER_RULE },
      { role: 'user', content: `Report:\n${text}\n\nQuestion: ${asked.question}` },
      { role: 'assistant', content: asked.answer },
    ],
  };
}
