import { correctLetters, tumorAnswerText } from '@/lib/domain/benchmarks/tumorvqa/answer';
import {
  choiceText,
  letterOf,
  TUMOR_FORM_LABELS,
  TUMOR_FORMS,
} from '@/lib/domain/benchmarks/tumorvqa/question';
import { tumorMetrics, tumorTallies } from '@/lib/domain/benchmarks/tumorvqa/scoring/metrics';
import type { Parsing } from '@/lib/domain/benchmarks/tumorvqa/scoring/score';
import { scoreQuestions } from '@/lib/domain/benchmarks/tumorvqa/scoring/score-run';
import type {
  QuestionScore,
  TumorPrediction,
  TumorReference,
} from '@/lib/domain/benchmarks/tumorvqa/scoring/score-run';
import { overruled, type Options } from '@/lib/domain/leaderboard/tally';
import { questionKeys } from '@/lib/formats/tumorvqa/fields';
import { readPredictionFile } from '@/lib/formats/tumorvqa/read-predictions';
import { questionIn } from '@/lib/formats/tumorvqa/released';
import type { Benchmark } from '../leaderboard/benchmark';

const parsingOf = ({ parsing }: Options): Parsing => (parsing === 'authors' ? 'authors' : 'careful');

export const tumorBenchmark: Benchmark<TumorReference, TumorPrediction, QuestionScore | null, void> = {
  id: 'tumorvqa',
  version: '1',
  kinds: ['tumorvqa'],
  unitName: 'question',
  fileHelp:
    'DeepTumorVQA’s result file, or a row for each question with qid and the reply in raw_output or pred_answer.',
  options: [
    {
      key: 'form',
      label: 'The model was asked',
      choices: [
        { value: 'auto', label: 'Tell from its replies' },
        ...TUMOR_FORMS.map((value) => ({ value, label: TUMOR_FORM_LABELS[value] })),
      ],
    },
    {
      key: 'parsing',
      label: 'Read replies',
      choices: [
        { value: 'careful', label: 'Carefully' },
        { value: 'authors', label: 'As the authors’ code does' },
      ],
    },
  ],

  unitsOf: (patient) =>
    patient.flatMap(({ caseId, case: of, items }) =>
      items.flatMap((item) => {
        const question = questionIn(of, item);
        if (!question || item.content.kind !== 'tumorvqa') return [];
        const { imageId, content, answer, detail } = question;
        const derivation = answer === detail.key.answer ? detail.derivation : null;
        return {
          id: item.id,
          caseId,
          name: content.question,
          keys: questionKeys({ itemId: item.id, qid: detail.qid, imageId, question: content.question }),
          itemIds: [item.id],
          reference: {
            content,
            answer,
            letters: correctLetters(content, answer, detail.key),
            scan: `${caseId} ${item.content.timepoint}`,
            organs: detail.organs,
            ...(derivation && { reasoning: derivation.reasoning, evidence: derivation.evidence }),
          },
        };
      }),
    ),

  asked: ({ content }) => [content.question, content.options],
  read: readPredictionFile,

  fromReader({ content }, answers) {
    const [value] = answers.values();
    if (value?.kind !== 'tumorvqa' || !value.answer.trim()) return null;
    if (value.form === 'free') return { reply: tumorAnswerText(content, value), form: 'free' };
    // Curation may since have replaced the option that they chose.
    const place = content.options.indexOf(value.answer);
    return place < 0 ? null : { reply: letterOf(place), form: 'choice' };
  },

  toJudge: ({ content, answer, letters }, { reply }) => ({
    choices: [
      { value: 1, label: 'Correct' },
      { value: 0, label: 'Wrong' },
    ],
    parts: [
      {
        part: '',
        question: choiceText(content) ?? content.question,
        reference: [letters.join(', '), answer].filter(Boolean).join(': '),
        answer: reply,
      },
    ],
  }),

  async measure(pairs, { options, note }) {
    const form = TUMOR_FORMS.find((each) => each === options.form) ?? 'auto';
    const scores = scoreQuestions(pairs, { form, parsing: parsingOf(options) });
    const unscored = scores.filter((score) => !score).length;
    if (unscored > 0)
      note(
        `${unscored} of ${scores.length} questions have no usable reference in this form, and were left out.`,
      );
    if (options.parsing === 'authors')
      note('Replies were read as the authors’ code reads them, faults included.');
    return scores;
  },

  tally: ({ reference, detail }, judgements, options) =>
    tumorTallies(reference.content, detail, parsingOf(options), overruled(judgements)),
  metrics: (_, sums) => tumorMetrics(sums),
};
