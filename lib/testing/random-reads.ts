import { CHANGE_TYPES } from '@/lib/domain/benchmarks/delta/change-event';
import { DELTA_RUBRIC } from '@/lib/domain/benchmarks/delta/rubric';
import { SPATIAL_CATEGORIES } from '@/lib/domain/benchmarks/spatialvqa/question';
import { gaussian, type Random } from '@/lib/domain/random';
import type { ItemContent } from '@/lib/domain/study/item';
import { verdictFor, type ResponseValue } from '@/lib/domain/study/response';
import type { WrittenCase } from './written-reads';

const SITES = ['nodule in the right upper lobe', 'left pleural effusion', 'subcarinal lymph node'];
const MARGINS = ['smooth', 'lobulated', 'spiculated'];
const SIDES = ['right', 'left'] as const;
const DAY_MS = 86_400_000;

export const ITEMS_PER_CASE = 10;

/** An item, and a way to draw one reader's answer to it. */
type Drawn = [ItemContent, () => ResponseValue];

/** A case with a report, three events, four FineBench and four SpatialVQA questions, read within the last 60 days. */
export function randomCase(readerIds: string[], random: Random, nowMs: number): WrittenCase {
  const pick = <Value>(values: readonly Value[]) => values[Math.floor(random() * values.length)];
  /** A true value, which each reader gives four times in five. */
  const noisy =
    <Value>(values: readonly Value[], truth = pick(values)) =>
    () =>
      random() < 0.8 ? truth : pick(values);
  const rate = (about: string) => {
    const scales = DELTA_RUBRIC.filter((item) => item.about === about).map(
      ({ key, scale }) =>
        [
          key,
          noisy<number | boolean>(
            scale === 'likert' ? [1, 2, 3, 4, 4, 5, 5, 5] : [true, false, false, false, false, false],
          ),
        ] as const,
    );
    return () => Object.fromEntries(scales.map(([key, read]) => [key, read()]));
  };
  const [report, list] = [rate('report'), rate('events')];
  const events = SITES.map((text) => ({ type: pick(CHANGE_TYPES), text }));
  const [margin, side, sizeMm] = [noisy(MARGINS), noisy(SIDES), 5 + 25 * random()];
  const question = {
    kind: 'finebench',
    timepoint: 'followup',
    finding: 'nodule',
    choices: [] as string[],
    unit: null,
  } as const;
  const present = noisy(['yes', 'no']);

  const drawn: Drawn[] = [
    [
      {
        kind: 'report',
        findings: 'The nodule in the right upper lobe has grown. '.repeat(12),
        impression: 'Progression.',
      },
      () => ({ kind: 'report', ratings: report(), comment: '' }),
    ],
    [
      { kind: 'events', events },
      () => ({
        kind: 'events',
        ratings: list(),
        verdicts: Object.fromEntries(
          events.map((event, place) => [
            place,
            random() < 0.05
              ? { verdict: 'rejected' }
              : verdictFor(event, { ...event, type: noisy(CHANGE_TYPES, event.type)() }),
          ]),
        ),
        added: random() < 0.2 ? [{ type: 'NEW', text: `${side()} adrenal mass`, source: 'reader' }] : [],
      }),
    ],
    [
      {
        ...question,
        question: 'What is the margin of the nodule?',
        attribute: 'margin',
        answerType: 'choice',
        choices: MARGINS,
      },
      () => ({ kind: 'finebench', answer: { type: 'choice', choice: margin() } }),
    ],
    [
      {
        ...question,
        question: 'Is there a nodule?',
        attribute: 'presence',
        answerType: 'choice',
        choices: ['yes', 'no'],
      },
      () => ({ kind: 'finebench', answer: { type: 'choice', choice: present() } }),
    ],
    [
      { ...question, question: 'Where is the nodule?', attribute: 'location', answerType: 'location' },
      () => ({ kind: 'finebench', answer: { type: 'location', side: side(), place: 'upper lobe' } }),
    ],
    [
      {
        ...question,
        question: 'How large is the nodule?',
        attribute: 'size',
        answerType: 'number',
        unit: 'mm',
      },
      () => ({
        kind: 'finebench',
        answer: { type: 'number', typed: (sizeMm + 1.5 * gaussian(random)).toFixed(1), unit: 'mm' },
      }),
    ],
    ...SPATIAL_CATEGORIES.slice(0, 4).map((category): Drawn => {
      const answer = noisy(['On the right.', 'On the left.', 'Above the carina.', 'Behind the heart.']);
      return [
        {
          kind: 'spatialvqa',
          timepoint: 'followup',
          question: 'Where does the finding lie?',
          categories: [category],
        },
        () => ({ kind: 'spatialvqa', answer: answer() }),
      ];
    }),
  ];
  return {
    items: drawn.map(([content]) => ({ content })),
    reads: readerIds.map((readerId) => ({
      readerId,
      submittedAt: new Date(nowMs - 60 * DAY_MS * random()),
      activeSeconds: Math.round(5 + 400 * random()),
      // The report and the events are saved once on the way, as a reader fills them in.
      values: drawn.map(([, answer], place) => (place < 2 ? [answer(), answer()] : [answer()])),
    })),
  };
}
