import fc from 'fast-check';
import { expect, test } from 'vitest';
import { DELTA_RUBRIC } from '@/lib/domain/benchmarks/delta/rubric';
import type { FineBenchAnswer } from '@/lib/domain/benchmarks/finebench/answer';
import { finalQuestion } from '@/lib/domain/release/standing';
import type { ItemContent, Question } from '@/lib/domain/study/item';
import type { ResponseValue, ValueOf } from '@/lib/domain/study/response';
import { outcomeOf, type Outcome } from './outcome';
import type { Judged } from './part';
import { commonGround, partsOf } from './parts';

const judgedAs = (content: ItemContent): Judged => ({
  role: 'physician',
  content,
  referenceAnswer: null,
  rubric: DELTA_RUBRIC,
});
const readsOf = (values: ResponseValue[]) =>
  values.map((value, place) => ({ assignmentId: String(place), revision: 1, value }));
const outcome = (content: ItemContent, ...values: ResponseValue[]) =>
  outcomeOf(judgedAs(content), readsOf(values), true, null);

const REPORT: ItemContent = { kind: 'report', findings: '', impression: '' };
const rated = (reportCorrectness: number): ResponseValue => ({
  kind: 'report',
  ratings: { reportCorrectness },
  comment: '',
});
const SIZE: Question = {
  kind: 'finebench',
  timepoint: 'followup',
  question: 'Size?',
  finding: null,
  attribute: null,
  answerType: 'number',
  choices: [],
  unit: 'mm',
};
const number = (typed: string, unit: string | null): FineBenchAnswer => ({ type: 'number', typed, unit });
const place = (side: 'left' | 'right', text: string): FineBenchAnswer => ({
  type: 'location',
  side,
  place: text,
});

test.each([
  [[4, 5], 4],
  [[5, 4, 5], 5],
  [[2, 3], 2],
  [[3, 4], null],
  [[1, 3], null],
  [[5, 5, 2], null],
])('the ratings %j come to %s', (ratings, settled) => {
  expect(outcome(REPORT, ...ratings.map(rated)).value).toEqual(settled && rated(settled));
});

test.each([
  [number('12', 'mm'), number('1,25', 'cm'), 'agreed'],
  [number('12', 'mm'), number('12', 'cm'), 'disputed'],
  [number('10', 'mm'), number('11', 'mm'), 'disputed'],
  [number('20', null), number('21', null), 'disputed'],
  [number('0', 'HU'), { type: 'notStated' } as const, 'disputed'],
  [place('right', 'Upper lobe'), place('right', 'right upper lobe.'), 'agreed'],
  [place('right', 'upper lobe'), place('left', 'upper lobe'), 'disputed'],
])('the answers %j and %j are %s', (a, b, state) => {
  expect(outcome(SIZE, { kind: 'finebench', answer: a }, { kind: 'finebench', answer: b }).state).toBe(state);
});

test('a decision stands until a read that it was not made on goes against it', () => {
  const state = (...ratings: number[]) =>
    outcomeOf(judgedAs(REPORT), readsOf(ratings.map(rated)), true, { value: rated(5), basis: ['0:1', '1:1'] })
      .state;
  expect([state(1, 5), state(1, 5, 4), state(1, 5, 2)]).toEqual(['decided', 'decided', 'disputed']);
});

test('taking every part from one read gives a decision that agrees with that read', () => {
  const content: ItemContent = {
    kind: 'events',
    events: [
      { type: 'NEW', text: 'nodule' },
      { type: 'STABLE', text: 'scar' },
    ],
  };
  const event = fc.record({
    type: fc.constantFrom('NEW' as const, 'RESOLVED' as const),
    text: fc.constantFrom('left cyst', 'right cyst', 'nodule'),
  });
  const verdict = fc.oneof(
    fc.constantFrom({ verdict: 'accepted' as const }, { verdict: 'rejected' as const }),
    event.map((each) => ({ verdict: 'corrected' as const, ...each })),
  );
  const read: fc.Arbitrary<ValueOf<'events'>> = fc.record({
    kind: fc.constant('events' as const),
    ratings: fc.record({ eventsCorrectness: fc.integer({ min: 1, max: 5 }), missedEvent: fc.boolean() }),
    verdicts: fc.record({ 0: verdict, 1: verdict }),
    added: fc.array(
      event.map((each) => ({ ...each, source: 'reader' as const })),
      { maxLength: 3 },
    ),
  });
  fc.assert(
    fc.property(fc.array(read, { minLength: 2, maxLength: 4 }), (values) => {
      const judged = judgedAs(content);
      const parts = partsOf(judged, values).filter((part) => part.said(values[0]) !== null);
      const merged = parts.reduce((into, part) => part.take(into, values[0]), commonGround(judged, values));
      expect(outcome(content, merged, values[0]).state).toBe('agreed');
    }),
  );
});

const answered = (state: 'agreed' | 'decided', typed: string): Outcome => ({
  state,
  value: { kind: 'finebench', answer: number(typed, 'mm') },
});

test.each([
  ['open', '8 mm', answered('agreed', '8'), 'reviewed', '8 mm'],
  ['open', '8 mm', answered('agreed', '20'), 'unreviewed', '8 mm'],
  ['open', null, answered('agreed', '20'), 'reviewed', '20 mm'],
  ['accepted', '8 mm', answered('agreed', '20'), 'reviewed', '8 mm'],
  ['accepted', '8 mm', answered('decided', '20'), 'reviewed', '20 mm'],
  ['rejected', '8 mm', answered('decided', '20'), 'rejected', '8 mm'],
  ['accepted', '8 mm', { state: 'disputed', value: null } as const, 'unsettled', '8 mm'],
  ['accepted', null, { state: 'waiting', value: null } as const, 'noAnswer', null],
] as const)(
  'a question that is %s with the answer %s, after %j, is %s with %s',
  (status, answer, physicians, standing, final) => {
    expect(finalQuestion({ content: SIZE, answer, status }, physicians)).toMatchObject({
      standing,
      answer: final,
    });
  },
);
