import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { flagQuestions } from '@/lib/domain/curation/flags';
import type { AxisOrder } from '@/lib/domain/imaging/reorient';
import { hasRealData, realData } from '@/lib/testing/optional';
import { KNOWN_ANSWERS } from '@/lib/testing/tumor-cases';
import { abdomen, sceneOf, SEGMENTS, wholeAbdomen } from '@/lib/testing/tumor-phantoms';
import { DEFAULT_SELECTION, makeQuestions, type MadeQuestion } from './generate';
import { answersOf } from './programs/options';
import { Probe } from './programs/probe';
import { solveAll } from './programs/solve';
import { markReply } from './scoring/score';
import { LEVELS, SUBTYPE_NAMES, SUBTYPES } from './subtypes';
import { callTool, type ToolScene } from './tools/tools';

const PERMUTED: AxisOrder[] = [
  { from: [2, 0, 1], flip: [true, false, false] },
  { from: [1, 2, 0], flip: [false, true, true] },
];

/** The tools give each recorded result again, and the program, fed the record and no scan, gives the answer. */
function expectReplay(scene: ToolScene, made: MadeQuestion[]): void {
  const solved = solveAll(scene);
  made.forEach(({ answer, detail }, place) => {
    const trace = JSON.parse(JSON.stringify(detail.derivation.trace)) as typeof detail.derivation.trace;
    expect(trace.map((step) => callTool(scene, step.tool, step.arguments).result)).toEqual(
      trace.map(({ result }) => result),
    );
    const probe: Probe = new Probe(() => trace[probe.trace.length].result);
    expect(answersOf(solved[place].asking.solve(probe)!, () => 0).answer).toBe(answer);
    expect(probe.trace).toEqual(trace);
  });
}

test.each(SUBTYPE_NAMES)(
  '%s follows from the geometry, in any order of the axes, and from its trace',
  (subtype) => {
    KNOWN_ANSWERS[subtype].forEach(([expected, phantom, { subject = '', baseline } = {}], place) => {
      const scene = sceneOf(phantom, baseline);
      const made = makeQuestions(scene);
      const own = made.filter(
        ({ content, detail }) => content.subtype === subtype && detail.derivation.subject.endsWith(subject),
      );
      expect(
        own.map(({ answer }) => answer),
        `phantom ${place + 1}`,
      ).toEqual(expected === null ? [] : [expected]);
      expect(makeQuestions(sceneOf(phantom, baseline, PERMUTED[place % 2]))).toEqual(made);
      expectReplay(scene, made);
    });
  },
);

test.skipIf(!hasRealData())('the subtypes and their levels are those of the authors’ table', () => {
  const rows = readFileSync(realData('text/tumorvqa-subtypes.csv'), 'utf8').trim().split('\n').slice(1);
  const theirs = rows.map((row) => row.split(',')).map(([name, level]) => `${name}: ${level.toLowerCase()}`);
  const ours = SUBTYPE_NAMES.filter((name) => SUBTYPES[name].level !== 'change').map(
    (name) => `${name}: ${SUBTYPES[name].level}`,
  );
  expect(ours.sort()).toEqual(theirs.sort());
});

test('kidneys labelled the wrong way round get no question that names a side', () => {
  const phantom = wholeAbdomen();
  const swapped = { kidney_left: 'kidney_right', kidney_right: 'kidney_left' } as Record<string, string>;
  phantom.structures = phantom.structures.map((each) => ({ ...each, name: swapped[each.name] ?? each.name }));
  const asked = makeQuestions(sceneOf(phantom)).map(({ content }) =>
    [content.question, ...content.options].join(),
  );
  expect(asked.filter((text) => /left|right/i.test(text))).toEqual([]);
  expect(asked.join()).toContain('a kidney cyst');
});

test('a liver that is drawn only as segments depends on each of them', () => {
  const [{ detail }] = makeQuestions(sceneOf(abdomen(...SEGMENTS)));
  expect(detail.derivation).toMatchObject({
    subject: 'liver',
    labels: expect.arrayContaining(['liver_segment_3']),
  });
});

describe('an abdomen with something of everything', () => {
  const scene = sceneOf(wholeAbdomen(), wholeAbdomen(false));
  const made = makeQuestions(scene);

  test('gets every subtype, and no question that the checks would flag', () => {
    expect(new Set(made.map(({ content }) => content.subtype))).toEqual(new Set(SUBTYPE_NAMES));
    expect(new Set(made.map(({ detail }) => detail.qid)).size).toBe(made.length);
    const checked = made.map((each) => ({
      ...each,
      content: { kind: 'tumorvqa' as const, ...each.content },
      support: null,
    }));
    expect(flagQuestions(checked).flat()).toEqual([]);
    expectReplay(scene, made);
  });

  test('each answer scores in full in either form, and no other option does', () => {
    for (const { content, answer, detail } of made) {
      const score = (reply: string, form: 'choice' | 'free'): number | undefined =>
        markReply({ content, answer, letters: detail.key.letters }, reply, form, 'careful')?.score;
      for (const form of ['choice', 'free'] as const)
        expect(
          content.options.filter((option) => score(option, form) === 1),
          content.question,
        ).toEqual([answer]);
    }
  });

  test('a seed gives the same again; over seeds neither a letter nor a number’s rank is a good guess', () => {
    expect(makeQuestions(scene)).toEqual(made);
    const all = Array.from({ length: 20 }, (_, seed) => makeQuestions(scene, { ...DEFAULT_SELECTION, seed }));
    const ofFour = (questions: MadeQuestion[]): MadeQuestion[] =>
      questions.filter(({ content }) => content.options.length === 4);
    const tally = (places: number[]): number[] =>
      [0, 1, 2, 3].map((place) => places.filter((each) => each === place).length);
    for (const questions of all) {
      const letters = tally(ofFour(questions).map(({ content, answer }) => content.options.indexOf(answer)));
      expect(Math.max(...letters) - Math.min(...letters)).toBeLessThanOrEqual(1);
    }
    const measurements = all.flat().filter(({ content }) => content.unit === 'cm³' || content.unit === 'HU');
    expect(ofFour(measurements)).toHaveLength(measurements.length);
    const ranks = tally(
      measurements.map(({ content, answer }) => content.options.filter((option) => +option < +answer).length),
    );
    for (const count of ranks) expect(Math.abs(count / measurements.length - 0.25)).toBeLessThan(0.06);
  });

  test('a short list covers the levels, and never repeats a subtype before it must', () => {
    const few = makeQuestions(scene, { ...DEFAULT_SELECTION, perScan: 15 });
    expect(LEVELS.map((level) => few.filter(({ content }) => content.level === level).length)).toEqual([
      3, 3, 3, 3, 3,
    ]);
    expect(new Set(few.map(({ content }) => content.subtype)).size).toBe(15);
  });

  test('a study’s threshold reaches the answer, the knowledge base and its source', () => {
    const edited = { ...scene, thresholds: { spleenEnlargedCm3: { value: 10, source: 'Local rule' } } };
    const { answer, detail } = makeQuestions(edited).find(
      ({ content }) => content.subtype === 'splenomegaly detection',
    )!;
    expect(answer).toBe('Yes');
    expect(detail.derivation.thresholds).toContain('spleenEnlargedCm3');
    expect(JSON.stringify(detail.derivation.trace.at(-1))).toMatch(/above 10 cm³.*Local rule/);
  });

  test('evidence lies on what was measured', () => {
    const { evidence } = made.find(
      ({ content, detail }) =>
        content.subtype === 'lesion volume measurement' &&
        detail.lesion === 'cyst' &&
        detail.organs[0] === 'kidney',
    )!.detail.derivation;
    expect(evidence).toEqual([{ label: 'Kidney cyst 1', timepoint: 'followup', pointMm: [46, 14, -2] }]);
  });
});
