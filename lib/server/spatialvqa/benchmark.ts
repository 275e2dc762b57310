import {
  BUILT_IN_JUDGE_VERSION,
  judgeBuiltIn,
} from '@/lib/domain/benchmarks/spatialvqa/judge/built-in-judge';
import { VOTE_CHOICES } from '@/lib/domain/benchmarks/spatialvqa/scoring/jury';
import {
  spatialMetrics,
  tallyOf,
  type SpatialDetail,
  type SpatialPrediction,
  type SpatialReference,
} from '@/lib/domain/benchmarks/spatialvqa/scoring/metrics';
import { textScores } from '@/lib/domain/benchmarks/spatialvqa/scoring/text-scores';
import { ctRateExam } from '@/lib/domain/cohort/scan-names';
import { byVolume } from '@/lib/formats/release/benchmark-files';
import { questionKey, readPredictionFile, volumeKey } from '@/lib/formats/spatialvqa/answer-files';
import type { Benchmark } from '../leaderboard/benchmark';
import { openWordNet } from './wordnet-file';

const idKey = (questionId: string): string => questionId.replace(/^.*(?=::\d+$)/, volumeKey);

/** From the most exact to the least. Two reconstructions of a CT-RATE exam are one scan here, under the first's name. */
function keysOf(volume: string, question: string, answer: string): string[] {
  const names = [volume, ctRateExam(`${volume}.nii.gz`)?.exam ?? volume];
  return names.flatMap((name) => [questionKey(name, question, answer), questionKey(name, question)]);
}

export const spatialBenchmark: Benchmark<SpatialReference, SpatialPrediction, SpatialDetail, void> = {
  id: 'spatialvqa',
  version: '1',
  kinds: ['spatialvqa'],
  unitName: 'question',
  fileHelp:
    'A row for each question, with case_id or image_path, question and prediction, as the authors’ files have.',
  repeatsInOrder: true,
  options: [
    {
      key: 'case',
      label: 'Letters, in the text metrics',
      choices: [
        { value: 'lower', label: 'Lower-cased, as in the paper' },
        { value: 'keep', label: 'As written' },
      ],
    },
    {
      key: 'empty',
      label: 'Empty predictions, in the text metrics',
      choices: [
        { value: 'drop', label: 'Dropped, as in the paper' },
        { value: 'keep', label: 'Counted' },
      ],
    },
  ],

  unitsOf(patient) {
    const caseIds = new Map(patient.flatMap(({ caseId, items }) => items.map(({ id }) => [id, caseId])));
    return [...byVolume(patient)].flatMap(([volume, rows]) =>
      rows.flatMap(({ id, answer, content: { question, categories }, case: of }, place) => {
        if (!answer) return [];
        const questionId = `${volume}::${place}`;
        return {
          id,
          caseId: caseIds.get(id) ?? '',
          name: `Case ${of.number}, question ${place + 1}`,
          keys: [...keysOf(volumeKey(volume), question, answer), idKey(questionId)],
          itemIds: [id],
          reference: { question, answer, categories, volume, questionId },
        };
      }),
    );
  },

  async read(bytes, name) {
    const { rows, notes } = await readPredictionFile(bytes, name, false);
    return {
      notes,
      rows: rows.map(({ place, volume, questionId, question, answer, prediction }) => {
        const own = volume || idKey(questionId).replace(/::\d+$/, '');
        return {
          id: questionId || `${volume || 'no volume'} (${place.slice(place.lastIndexOf('row'))})`,
          place,
          // A position shifts when a question is rejected, so it is trusted only where the wording is not given.
          keys: question ? keysOf(own, question, answer) : [idKey(questionId)],
          prediction: { text: prediction },
        };
      }),
    };
  },

  fromReader(_, answers) {
    const [value] = answers.values();
    return value?.kind === 'spatialvqa' ? { text: value.answer } : null;
  },

  asked: ({ question }) => question,

  toJudge: ({ question, answer }, prediction) => ({
    choices: VOTE_CHOICES,
    parts: [{ part: '', question, reference: answer, answer: prediction.text }],
  }),

  async measure(pairs, { options, lexicon, openEncoder, note, progress }) {
    const answers = pairs.map(({ reference, prediction }) => ({
      ...reference,
      prediction: prediction?.text ?? '',
    }));
    const found = await openEncoder('sbert');
    if ('reason' in found) note(found.reason);
    note(`The built-in judge is version ${BUILT_IN_JUDGE_VERSION}.`);
    const texts = await textScores(
      answers,
      { lowerCase: options.case === 'lower', dropEmpty: options.empty === 'drop' },
      { wordNet: openWordNet(), encoder: 'reason' in found ? null : found, progress },
    );
    return answers.map((answered, at) => ({ text: texts[at], builtIn: judgeBuiltIn(answered, lexicon) }));
  },

  tally: (unit, judgements) => [tallyOf(unit, judgements)],
  metrics: (_, sums) => spatialMetrics(sums),
};
