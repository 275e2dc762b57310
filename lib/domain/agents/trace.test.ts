import { expect, test } from 'vitest';
import { traceIn } from '@/lib/formats/leaderboard/trajectory';
import { framesOf } from './setups';
import { KNOWLEDGE_TOOL, reviewTrace, type Call } from './trace';

const call = (tool: string, given: Call['arguments']): Call => ({
  step: 1,
  tool,
  arguments: given,
  result: {},
});
const segment = (target: string) => call('segment_organ', { target });
const measure = (target: string, more = {}) =>
  call('measure', { target, measurement_type: 'volume_cm3', ...more });
const lookUp = (query: string) => call(KNOWLEDGE_TOOL, { query });
const REFERENCE = [lookUp('kidney size'), segment('kidney_left'), measure('kidney_left')];
const review = (steps: Call[], tools: string[] | null = null) =>
  reviewTrace({ tools, steps }, { tools: REFERENCE.map(({ tool }) => tool), calls: REFERENCE }, 'followup');

test('a trace in other words is the reference trace', () => {
  expect(
    review([
      lookUp('How large is a kidney?'),
      segment('Left kidney'),
      measure('left_kidney', { scan: 'follow-up' }),
    ]),
  ).toEqual({
    repeats: [null, null, null],
    madeAs: [0, 1, 2],
    skippedKnowledge: false,
    toolJaccard: 1,
    callRecall: 1,
    sequenceMatch: 1,
  });
});

test('marks a loop and a skipped look-up, and takes no side or date for another', () => {
  const steps = [
    measure('kidney_right'),
    measure('kidney_left', { scan: 'baseline' }),
    measure('right kidney'),
    segment('kidney_left'),
  ];
  expect(review(steps)).toEqual({
    repeats: [null, null, 0, null],
    madeAs: [null, 3, null],
    skippedKnowledge: true,
    toolJaccard: 2 / 3,
    callRecall: 1 / 3,
    sequenceMatch: 1 / 4,
  });
  expect(review(steps, ['measure']).skippedKnowledge).toBe(false);
  expect(
    review([measure('kidney_cyst_left'), measure('kidney_cyst_right'), lookUp('a'), lookUp('b'), lookUp('A')])
      .repeats,
  ).toEqual([null, null, null, null, 2]);
});

test("reads the authors' trajectories, without their pictures", () => {
  const trajectory = [
    {
      step: 1,
      tool: 'crop_organ',
      arguments: '{"organ": "liver"}',
      result: { image_base64: 'AAAA', organ_localized: true },
    },
    'noise',
    { step: 2, final_answer: 'B' },
  ];
  expect(traceIn(JSON.stringify(trajectory))?.steps).toEqual([
    { step: 1, tool: 'crop_organ', arguments: { organ: 'liver' }, result: { organ_localized: true } },
    { step: 2, final_answer: 'B' },
  ]);
  expect([traceIn(''), traceIn('[{'), traceIn('[]')]).toEqual([undefined, undefined, undefined]);
});

test('frames run from the head down, and never repeat', () => {
  expect([framesOf(100, 4), framesOf(3, 16), framesOf(9, 1)]).toEqual([[87, 62, 37, 12], [2, 1, 0], [4]]);
});
