import { describe, expect, it } from 'vitest';
import type { Estimate } from '@/lib/domain/agreement/statistic';
import { seededRandom } from '@/lib/domain/random';
import type { ChangeEvent, ChangeType } from './change-event';
import { matchEvents } from './match-events';
import { scoreDelta, type DeltaEntry } from './score';

const event = (text: string, type: ChangeType = 'NEW'): ChangeEvent => ({ type, text });
const entry = (id: string, events: ChangeEvent[], patient = id): DeltaEntry => ({
  id,
  patient,
  events,
  report: null,
});
const similarity = (a: string, b: string): number | null =>
  matchEvents([event(a)], [event(b)]).matched[0]?.similarity ?? null;

describe("CT-ΔBench's tables", () => {
  const PATIENTS = 169;
  const dealt = (events: ChangeEvent[]): DeltaEntry[] =>
    Array.from({ length: PATIENTS }, (_, patient) =>
      entry(
        `p${patient}`,
        events.filter((_, at) => at % PATIENTS === patient),
      ),
    );
  const many = (count: number, make: (at: number) => ChangeEvent): ChangeEvent[] =>
    Array.from({ length: count }, (_, at) => make(at));

  // The scores are the paper's. The counts are the only ones that give them with 1,460 reference events.
  it.each([
    ['Med3DVLM zero-shot', 12, 262, 1448, 0, '0.0138 0.9918 0.9562 0.0000'],
    ['M3D two-stage', 18, 222, 1442, 7, '0.0212 0.9877 0.9250 0.3889'],
    ['RadFM two-stage', 58, 622, 1402, 14, '0.0542 0.9603 0.9147 0.2414'],
    ['Med3DVLM two-stage', 73, 844, 1387, 15, '0.0614 0.9500 0.9204 0.2055'],
    ['MedGemma 100%', 167, 491, 1293, 78, '0.1577 0.8856 0.7462 0.4671'],
    ['DeltaMed 1%', 104, 724, 1356, 56, '0.0909 0.9288 0.8744 0.5385'],
  ])('%s', (_, tp, fp, fn, sameType, printed) => {
    const reference = many(tp + fn, (at) => event(`finding${at}`));
    const predictions = many(tp + fp, (at) =>
      event(at < tp ? `finding${at}` : `other${at}`, at < sameType ? 'NEW' : 'RESOLVED'),
    );
    const score = scoreDelta(dealt(reference), dealt(predictions));
    const { changeF1, missingRate, hallucinationRate, changeTypeAccuracy } = score;
    expect(
      [changeF1, missingRate, hallucinationRate, changeTypeAccuracy]
        .map((value) => value!.toFixed(4))
        .join(' '),
    ).toBe(printed);
    expect(score).toMatchObject({
      tp,
      fp,
      fn,
      sameType,
      confusion: { NEW: { RESOLVED: tp - sameType, none: fn } },
    });
    expect(score.strictF1).toBeCloseTo((2 * sameType) / (2 * tp + fp + fn), 12);
  });

  it('prints 0, 1, 1 and 0 where nothing matches', () => {
    expect(scoreDelta([entry('a', [event('ascites')])], [entry('a', [event('pneumothorax')])])).toMatchObject(
      {
        changeF1: 0,
        missingRate: 1,
        hallucinationRate: 1,
        changeTypeAccuracy: 0,
        statistics: { changeTypeAccuracy: { estimate: null } },
      },
    );
  });
});

describe('matching', () => {
  it.each([
    ['Ground-glass opacities', 'ground glass opacity', 1],
    ['RUL nodules, 5 mm', 'nodule in the right upper lobe', 1],
    ['hepatic metastases', 'metastasis of the liver', 1],
    ['pleural fluid', 'pleural effusion', 1],
    ['cardiomegaly', 'enlarged heart', 1],
    ['left pleural effusion', 'right pleural effusion', null],
    ['lingular nodule', 'right lung nodule', null],
    ['pleural effusion', 'pericardial effusion', null],
    ['left renal cyst', 'left hepatic cyst', null],
    ['left pleural effusion', 'effusion', 0.5],
    ['bilateral pleural effusions', 'left pleural effusion', 2 / 3],
    ['small left pleural effusion', 'effusion', null],
    ['azygos fissure', 'azygos fissures', 1],
    ['tracheocele', 'laryngocele', null],
    ['unchanged', 'unchanged', 1],
  ])('%s against %s', (a, b, expected) => {
    expect([similarity(a, b), similarity(b, a)]).toEqual([expected, expected]);
  });

  it('gives the same score in any order, when texts repeat with different types', () => {
    const events = [event('lung nodule'), event('lung nodule', 'STABLE'), event('lung nodule', 'RESOLVED')];
    expect(scoreDelta([entry('a', events)], [entry('a', events.toReversed())]).changeTypeAccuracy).toBe(1);
  });

  it('assigns afresh for the strict F1', () => {
    const predictions = [event('left effusion', 'RESOLVED'), event('effusion')];
    expect(scoreDelta([entry('a', [event('left effusion')])], [entry('a', predictions)])).toMatchObject({
      sameType: 0,
      strictTp: 1,
    });
  });
});

describe('joining', () => {
  it('counts missing and empty predictions as missed, and lists unknown ones without scoring them', () => {
    const reference = ['a', 'b', 'c'].map((id) => entry(id, [event('ascites')]));
    const predictions = [reference[0], { ...entry('c', []), events: null }, entry('z', [event('ascites')])];
    expect(scoreDelta(reference, predictions)).toMatchObject({
      tp: 1,
      fn: 2,
      fp: 0,
      missingIds: ['b'],
      emptyIds: ['c'],
      unknownIds: ['z'],
      extractor: null,
    });
  });

  it('extracts events from text, and gives a missing text a ROUGE-L of 0', () => {
    const text = (id: string, findings: string): DeltaEntry => ({
      id,
      patient: id,
      events: null,
      report: { findings, impression: '' },
    });
    const score = scoreDelta(
      [text('a', 'New ascites.'), text('b', 'Stable scar.')],
      [text('a', 'Ascites has resolved.')],
    );
    expect(score).toMatchObject({
      tp: 1,
      fn: 1,
      strictF1: 0,
      rougeL: 0.2,
      extractor: { name: 'built-in-events' },
    });
  });
});

describe('intervals', () => {
  it('cover the true F1 about 95 times in 100 when patients differ in difficulty', () => {
    const random = seededRandom(1);
    const names = ['ascites', 'emphysema', 'pneumothorax', 'goiter'].map((text) => event(text));
    const reference = Array.from({ length: 30 }, (_, at) => entry(`p${at}`, names));
    const covered = Array.from({ length: 300 }, () => {
      const predictions = reference.map(({ id }) => {
        const chance = random() < 0.5 ? 0.1 : 0.9;
        return entry(
          id,
          names.map((found) => (random() < chance ? found : event('scar'))),
        );
      });
      const [low, high] = (scoreDelta(reference, predictions).statistics.changeF1 as Estimate).ci!;
      return low <= 0.5 && 0.5 <= high;
    }).filter(Boolean).length;
    expect(covered / 300).toBeGreaterThan(0.92);
    expect(covered / 300).toBeLessThan(0.985);
  });

  it("do not narrow when a patient's pair is repeated", () => {
    const interval = (copies: number) => {
      const ids = Array.from({ length: 12 * copies }, (_, at) => at);
      const [reference, predictions] = [12, 5].map((right) =>
        ids.map((at) => entry(`c${at}`, [event(at % 12 < right ? 'ascites' : 'scar')], `p${at % 12}`)),
      );
      return (scoreDelta(reference, predictions).statistics.changeF1 as Estimate).ci!;
    };
    expect(interval(3)).toEqual(interval(1).map((bound) => expect.closeTo(bound, 9)));
  });
});
