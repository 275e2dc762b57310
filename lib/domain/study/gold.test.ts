import { expect, test } from 'vitest';
import { DELTA_RUBRIC } from '@/lib/domain/benchmarks/delta/rubric';
import type { FineBenchAnswer } from '@/lib/domain/benchmarks/finebench/answer';
import { goldAccuracy, markAgainstGold } from './gold';
import type { ItemContent } from './item';
import type { ResponseValue } from './response';

const rights = (content: ItemContent, gold: ResponseValue, given: ResponseValue) =>
  markAgainstGold(content, DELTA_RUBRIC, gold, given).map(({ right }) => right);

test('a rating is right within one step, a yes or no only as it is, and a comment is not marked', () => {
  const marks = markAgainstGold(
    { kind: 'report', findings: '', impression: '' },
    DELTA_RUBRIC,
    {
      kind: 'report',
      ratings: { reportAcceptability: 5, reportCorrectness: 5, severeOmission: false },
      comment: 'a',
    },
    {
      kind: 'report',
      ratings: { reportAcceptability: 4, reportCorrectness: 3, severeOmission: true },
      comment: 'b',
    },
  );
  expect(marks.map(({ right }) => right)).toEqual([true, false, false]);
  expect(goldAccuracy(marks)).toEqual({ right: 1, marked: 3 });
});

test('an event needs the gold verdict and type, in any wording', () => {
  const events = ['a', 'b', 'c'].map((text) => ({ type: 'NEW' as const, text }));
  const corrected = (type: 'STABLE' | 'RESOLVED', text: string) => ({
    verdict: 'corrected' as const,
    type,
    text,
  });
  expect(
    rights(
      { kind: 'events', events },
      {
        kind: 'events',
        ratings: {},
        verdicts: { 0: corrected('STABLE', 'x'), 1: corrected('STABLE', 'x'), 2: { verdict: 'rejected' } },
        added: [{ type: 'NEW', text: 'effusion', source: 'reader' }],
      },
      {
        kind: 'events',
        ratings: {},
        verdicts: { 0: corrected('STABLE', 'y'), 1: corrected('RESOLVED', 'x'), 2: { verdict: 'accepted' } },
        added: [],
      },
    ),
  ).toEqual([true, false, false, false]);
});

test.each<[FineBenchAnswer, boolean]>([
  [{ type: 'number', typed: '2.1', unit: 'cm' }, true],
  [{ type: 'number', typed: '22', unit: 'mm' }, false],
  [{ type: 'notStated' }, false],
])('against 20 mm, %j is right: %s', (answer, right) => {
  const asked = { timepoint: 'followup', question: '?', finding: null, attribute: null } as const;
  expect(
    rights(
      { kind: 'finebench', ...asked, answerType: 'number', choices: [], unit: 'mm' },
      { kind: 'finebench', answer: { type: 'number', typed: '20', unit: 'mm' } },
      { kind: 'finebench', answer },
    ),
  ).toEqual([right]);
});

test.each([
  ['In the right lower lobe.', 'right, basal', true],
  ['In the right lower lobe.', 'right upper lobe', false],
  ['Next to the aorta.', 'next to the aorta', true],
  ['Next to the aorta.', 'para-aortic', null],
])('against “%s”, “%s” is right: %s', (gold, given, right) => {
  expect(
    rights(
      { kind: 'spatialvqa', timepoint: 'followup', question: '?', categories: [] },
      { kind: 'spatialvqa', answer: gold },
      { kind: 'spatialvqa', answer: given },
    ),
  ).toEqual([right]);
});
