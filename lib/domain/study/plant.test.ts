import { expect, test } from 'vitest';
import type { ChangeEvent } from '@/lib/domain/benchmarks/delta/change-event';
import { DEMO_CASE_COUNT, demoCaseText } from '@/lib/domain/demo/demo-case';
import { plantError, plantErrors, type Bed } from './plant';
import { isCaught, PLANT_KINDS, type PlantKind } from './planted';
import { editClauses } from './report-clauses';
import { valueAs, type EventVerdict } from './response';

const bed = (findings: string, impression: string, events: ChangeEvent[] | null, number = 1): Bed => ({
  number,
  report: { id: 'report', content: { kind: 'report', findings, impression } },
  events: events && { id: 'events', content: { kind: 'events', events } },
});
const nodule: ChangeEvent = { type: 'INCREASED', text: 'solid nodule in the right upper lobe' };
const grown = bed(
  'The heart is normal. The right upper lobe nodule has grown from 8 mm to 13.5 mm, and the left lower lobe nodule is 4 mm.',
  'Right upper lobe nodule is larger. No effusion.',
  [nodule],
);

test.each<[PlantKind, string, string, ChangeEvent[] | undefined]>([
  [
    'side',
    'The heart is normal. The left upper lobe nodule has grown from 8 mm to 13.5 mm, and the left lower lobe nodule is 4 mm.',
    'Left upper lobe nodule is larger. No effusion.',
    [{ type: 'INCREASED', text: 'solid nodule in the left upper lobe' }],
  ],
  [
    'direction',
    'The heart is normal. The right upper lobe nodule has shrunk from 13.5 mm to 8 mm, and the left lower lobe nodule is 4 mm.',
    'Right upper lobe nodule is smaller. No effusion.',
    [{ ...nodule, type: 'DECREASED' }],
  ],
  [
    'size',
    'The heart is normal. The right upper lobe nodule has grown from 8 mm to 27.0 mm, and the left lower lobe nodule is 4 mm.',
    'Right upper lobe nodule is larger. No effusion.',
    undefined,
  ],
  ['omission', 'The heart is normal. The left lower lobe nodule is 4 mm.', 'No effusion.', []],
])('%s changes one finding, in the report and the events alike', (kind, findings, impression, events) => {
  expect(plantError(1, grown, kind)!.shown).toEqual({
    report: { kind: 'report', findings, impression },
    events: events && { kind: 'events', events },
  });
});

test('a report without events takes an error too', () => {
  expect(plantError(1, bed('The effusion decreased from 20 to 9 mm.', '', null), 'direction')).toMatchObject({
    after: 'The effusion increased from 9 to 20 mm',
    eventPlace: null,
  });
});

test.each<[PlantKind, Bed]>([
  [
    'side',
    bed('A right middle lobe nodule is new.', '', [{ type: 'NEW', text: 'right middle lobe nodule' }]),
  ],
  [
    'side',
    bed('A right effusion is new. A left effusion is new.', '', [
      { type: 'NEW', text: 'right effusion' },
      { type: 'NEW', text: 'left effusion' },
    ]),
  ],
  ['direction', bed('The right upper lobe nodule now measures 13 mm.', '', [nodule])],
  ['size', bed('The right upper lobe nodule has grown.', '', [nodule])],
  ['omission', bed('The right upper lobe nodule has grown.', '', [nodule])],
  ['omission', bed('The heart is normal. The cyst is stable.', '', [{ type: 'STABLE', text: 'cyst' }])],
])('%s is not planted where it would be absurd, harmless or half done (%#)', (kind, unfit) => {
  expect(plantError(1, unfit, kind)).toBeNull();
});

test('text that is not altered keeps every character', () => {
  const text = 'Nodule 1.5 cm; stable.\n\n2. A cyst, with a rim!  No full stop ';
  expect(editClauses(text, (clause) => clause)).toBe(text);
});

test('the kinds take turns, one to a case', () => {
  const beds = Array.from({ length: DEMO_CASE_COUNT }, (_, index) => {
    const { differenceReport, events } = demoCaseText(index);
    return bed(differenceReport!.findings, differenceReport!.impression, events, index + 1);
  });
  expect([...plantErrors(1, beds, [...PLANT_KINDS], 9).values()].map(({ kind }) => kind)).toEqual(
    PLANT_KINDS,
  );
});

test('an error is caught by an objection to what was altered, and by nothing else', () => {
  const [side, size, omission] = (['side', 'size', 'omission'] as const).map((kind) =>
    plantError(1, grown, kind)!,
  );
  const rated = (ratings: Record<string, number | boolean>) => ({
    report: { ...valueAs('report', null), ratings },
  });
  const judged = (verdict: EventVerdict) => ({
    events: { ...valueAs('events', null), verdicts: { 0: verdict } },
  });
  const added = { events: { ...valueAs('events', null), added: [{ ...nodule, source: 'reader' as const }] } };
  expect([
    isCaught(side, judged({ verdict: 'corrected', ...nodule })),
    isCaught(side, judged({ verdict: 'rejected', reason: 'notPresent' })),
    isCaught(size, rated({ reportCorrectness: 3 })),
    isCaught(omission, added),
    isCaught(omission, rated({ severeOmission: true })),
  ]).toEqual(Array(5).fill(true));
  expect([
    isCaught(side, {}),
    isCaught(side, judged({ verdict: 'accepted' })),
    isCaught(side, judged({ verdict: 'rejected', reason: 'notAssessable' })),
    isCaught(size, judged({ verdict: 'rejected' })),
    isCaught(size, rated({ reportCorrectness: 4, reportCompleteness: 1 })),
    isCaught(omission, rated({ severeHallucination: true })),
  ]).toEqual(Array(6).fill(false));
});
