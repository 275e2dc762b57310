import { describe, expect, test } from 'vitest';
import { LPS_AXES, type Grid } from '../imaging/grid';
import { add, dot, subtract, type Vec3 } from '../imaging/vector';
import type { ValueOf } from '../study/response';
import { evidenceByField } from '../study/response-evidence';
import { sheetOf } from '../viewing/plane';
import { describeChange } from './describe';
import type { Evidence, Figure, Measurement } from './evidence';
import { axesFigure, ellipseFigure, lengthFigure, reshaped } from './figures';
import { changeOf, suggest } from './growth';
import { editedResponse, inverseOf } from './lesion-edits';
import { offersOn, offerTakenBy } from './pairing';
import { suggestRecist } from './recist';

const O: Vec3 = [0, 0, 0];
const axial = (figure: Figure): Measurement => ({ ...figure, plane: 'axial' });
const length = (mm: number, at = O) => axial(lengthFigure([at, add(at, [mm, 0, 0])]));
const axes = (longMm: number, shortMm = longMm) =>
  axial({ tool: 'axes', longEndsMm: [O, O], shortEndsMm: [O, O], longMm, shortMm });
const volume = (volumeMm3: number) =>
  axial({
    tool: 'volume',
    seedMm: O,
    centreMm: O,
    volumeMm3,
    longMm: 6,
    shortMm: 6,
    meanHu: 0,
    method: 'test',
  });
const lesion = (baseline: Measurement | null, followup: Measurement | null, number = 1): Evidence => ({
  ...{ kind: 'lesion', id: `lesion${number}`, number, source: 'reader' },
  ...{ baseline, followup },
});

describe('figures', () => {
  const grid: Grid = { size: [101, 51, 1], spacingMm: [0.5, 1, 1], originMm: O, axes: LPS_AXES };
  // A ramp of 10 HU a millimetre.
  const section = {
    sheet: sheetOf(grid, 'axial', 0),
    hu: new Int16Array(101 * 51).map((_, at) => 5 * (at % 101)),
  };

  test('an ellipse on a ramp has the mean at its middle, and a quarter of its width as its deviation', () => {
    const figure = ellipseFigure(
      [
        [45, 5, 0],
        [5, 35, 0],
      ],
      section,
    );
    expect(figure).toMatchObject({
      meanHu: 250,
      sdHu: expect.closeTo(100, -0.3),
      minHu: 50,
      maxHu: 450,
      areaMm2: expect.closeTo(Math.PI * 300),
    });
    expect(
      ellipseFigure(
        [
          [-5, 5, 0],
          [9, 9, 0],
        ],
        section,
      ),
    ).toBeNull();
    expect(
      ellipseFigure(
        [
          [1.1, 1.1, 0],
          [1.3, 1.3, 0],
        ],
        section,
      ),
    ).toBeNull();
  });

  test('the short axis is square to the long one however it is dragged, and is the shorter', () => {
    const figure = axesFigure(
      [O, [8, 6, 0]],
      [
        [5, -1, 0],
        [3, 7, 0],
      ],
      [4, 3, 0],
      section,
    );
    expect(figure).toMatchObject({ longMm: 10, shortMm: expect.closeTo(7.6) });
    const moved = reshaped(figure, 1, [3, 0, 0], section);
    if (moved?.tool !== 'axes') throw new Error('It is no longer a pair of axes.');
    expect(dot(subtract(...moved.longEndsMm), subtract(...moved.shortEndsMm))).toBeCloseTo(0);
    expect([moved.longMm > 3, moved.shortMm]).toEqual([true, 3]);
  });
});

describe('growth', () => {
  test('6 to 8 mm in 180 days doubles in 144.6 days', () => {
    const change = changeOf(lesion(length(6), length(8)), 180)!;
    expect(change.doublingDays).toBeCloseTo(144.6, 1);
    expect(describeChange(change)).toBe('+2.0 mm (+33%), volume doubles in 145 days');
    expect(describeChange(changeOf(lesion(volume(200), volume(100)), 90)!)).toBe(
      '−100 mm³ (−50%), volume halves in 90 days',
    );
  });

  test('there is no doubling time without a change, an interval or both dates', () => {
    expect(changeOf(lesion(length(6), length(6.01)), 180)?.doublingDays).toBeNull();
    for (const days of [0, null])
      expect(changeOf(lesion(length(6), length(8)), days)?.doublingDays).toBeNull();
    expect(changeOf(lesion(null, length(8)), 180)).toBeNull();
  });

  test('a measurement on another date counts its own days', () => {
    const earlier = { ...volume(100), otherScan: { id: 'a', day: -120 } };
    expect(changeOf(lesion(earlier, volume(200)), 180)?.doublingDays).toBe(300);
  });

  test.each([
    ['lungRads2022', axes(2.9), axes(4.4), 180, 'STABLE'],
    ['lungRads2022', axes(2.9), axes(4.5), 365, 'INCREASED'],
    ['lungRads2022', axes(2.9), axes(4.5), 500, null],
    ['lungRads2022', axes(2.9), axes(4.5), null, null],
    ['fleischner2017', axes(7, 5.8), axes(8, 7), 180, 'INCREASED'],
    ['fleischner2017', axes(7, 6), axes(9, 7.8), 180, 'STABLE'],
    ['fleischner2017', axes(9), axes(7), 180, 'DECREASED'],
    ['fleischner2017', length(6), length(9), 180, null],
    ['bts2015', volume(80), volume(100), 90, 'STABLE'],
    ['bts2015', volume(80), volume(101), 90, 'INCREASED'],
    ['bts2015', axes(6), volume(300), 90, null],
  ] as const)('%s, case %#', (rule, from, to, days, type) => {
    expect(suggest(rule, lesion(from, to), days)?.type).toBe(type);
  });

  test('RECIST judges the sum and never one lesion', () => {
    const response = (...sizes: [number, number][]) =>
      suggestRecist(sizes.map(([from, to]) => lesion(length(from), length(to))))?.response;
    expect(suggest('recist11', lesion(axes(10), axes(30)), 60)).toBeNull();
    expect([
      response([10, 20], [50, 45]),
      response([10, 14.9]),
      response([10, 15], [15, 15]),
      response([20, 14]),
      response([20, 14.1]),
    ]).toEqual([
      'stable disease',
      'stable disease',
      'progressive disease',
      'partial response',
      'stable disease',
    ]);
    expect(response(...Array(6).fill([10, 20]))).toBeNull();
  });
});

test('a figure completes the nearest lesion that was offered there, if it measures the same thing', () => {
  const lesions = [
    lesion(length(8), null),
    lesion(length(8, [12, 0, 0]), null, 2),
    lesion(length(8), length(9), 3),
  ];
  const offers = offersOn('followup', lesions, (point) => add(point, [0, 0, 500]));
  const taken = (figure: Figure) => offerTakenBy(figure, offers)?.evidence.number;
  expect(
    [length(9, [1, 0, 502]), length(9, [10, 0, 500]), length(9, [60, 0, 500]), length(9)].map(taken),
  ).toEqual([1, 2, undefined, undefined]);
  expect(taken({ tool: 'point', pointMm: [4, 0, 500] })).toBeUndefined();
});

describe('an edit of a lesion', () => {
  const before = lesion(length(6), null);
  const added = { type: null, text: '', source: 'reader' as const };
  const value: ValueOf<'events'> = {
    kind: 'events',
    ratings: {},
    verdicts: {},
    evidence: { 1: [before] },
    added: [{ ...added, evidence: [before] }, added],
  };
  const item = { id: 'item', value };

  test('reaches every part that holds it, and no other response', () => {
    const edit = { id: before.id, before, after: lesion(length(6), length(8)), attachments: [] };
    expect(evidenceByField(editedResponse(item, edit))).toEqual({
      event2: [edit.after],
      addedEvent1: [edit.after],
    });
    expect(editedResponse(item, { ...edit, id: 'another' })).toBe(value);
  });

  test('that deleted it is undone with its attachments, but never onto an event that has taken another’s place', () => {
    const deletion = { id: before.id, before, after: null, attachments: [] };
    const without = editedResponse(item, deletion) as ValueOf<'events'>;
    const undone = (now: ValueOf<'events'>) =>
      evidenceByField(editedResponse({ id: 'item', value: now }, inverseOf(deletion, [item])));
    expect([evidenceByField(without), undone(without)]).toEqual([{}, evidenceByField(value)]);
    expect(undone({ ...without, added: [added] })).toEqual({ event2: [before] });
  });
});
