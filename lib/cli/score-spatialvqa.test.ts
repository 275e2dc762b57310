import path from 'node:path';
import { Command } from 'commander';
import { expect, it, vi } from 'vitest';
import fixture from '@/lib/domain/text-metrics/libraries.fixture.json';
import { sbertCosines } from '@/lib/domain/text-metrics/sbert';
import { DEFAULT_ENCODER, encoderFrom } from '@/lib/server/encoders/open-encoder';
import { available } from '@/lib/testing/optional';
import { asJsonLines } from '@/lib/testing/test-runs';
import { temporaryFolder } from '@/lib/testing/write-temporary';
import { addScoreCommand } from './score';

/** Each file is given under the option that its name begins with. */
async function score(files: Record<string, string>, ...flags: string[]) {
  const folder = temporaryFolder(
    Object.fromEntries(Object.entries(files).map(([name, text]) => [name, Buffer.from(text)])),
  );
  const named = Object.keys(files).flatMap((name) => [
    `--${/^[a-z]+/.exec(name)![0]}`,
    path.join(folder, name),
  ]);
  const spies = [process.stdout, process.stderr].map((stream) =>
    vi.spyOn(stream, 'write').mockReturnValue(true),
  );
  const program = new Command().exitOverride();
  addScoreCommand(program);
  try {
    await program.parseAsync(['score', 'spatialvqa', ...named, '--json', '--no-sbert', ...flags], {
      from: 'user',
    });
    const [out, err] = spies.map((spy) => spy.mock.calls.map(([text]) => text).join(''));
    return { result: JSON.parse(out), err };
  } finally {
    spies.forEach((spy) => spy.mockRestore());
  }
}

it("gives the libraries' figures with the paper's settings", async () => {
  const rows = fixture.pairs.map(({ reference, prediction }) => ({
    question: 'Where?',
    answer: reference,
    prediction,
  }));
  const { result, err } = await score({ 'predictions.jsonl': asJsonLines(rows) });
  const kept = fixture.pairs.filter(({ reference, prediction }) => reference && prediction);
  expect(result).toMatchObject({ n: 100, nText: 98, sbert: null, jury: null });
  expect(result.bleu).toBeCloseTo(fixture.corpusBleuLoweredWithoutEmpty, 9);
  for (const key of ['rouge1', 'rouge2', 'rougeL', 'meteor'] as const)
    expect(result[key]).toBeCloseTo(kept.reduce((sum, pair) => sum + pair[key], 0) / 98, 9);
  expect(err).toMatch(/No jury[^]*No SBERT/);
});

it('joins votes by content and repeats in order, and counts a missing or null vote as wrong', async () => {
  const row = (volume: number, question: string, prediction: string) => ({
    image_path: `/data/valid_${volume}_a_1.npy`,
    question,
    answer: 'Left.',
    prediction,
  });
  const rows = [
    row(1, 'Which lung?', 'Left'),
    row(1, 'Which kidney?', 'Left'),
    row(2, 'Which lung?', 'Left'),
    row(2, 'Which kidney?', ''),
    row(3, 'Which side?', 'Left'),
  ];
  const judge = (...votes: [number, boolean | null][]) =>
    JSON.stringify(
      votes.map(([at, is_correct]) => ({ ...rows[at], image_path: undefined, case_id: null, is_correct })),
    );
  const pairs = (...questions: string[]) => ({
    qa_pairs: questions.map((question) => ({
      question,
      answer: 'Left.',
      category: [
        'Laterality & Bilateral Symmetry',
        ...(question === 'Which lung?' ? ['Medial-Lateral Orientation'] : []),
      ],
    })),
  });
  const { result, err } = await score({
    'predictions.jsonl': asJsonLines(rows),
    'verdicts1.json': judge([0, true], [1, true], [2, false], [3, false], [4, true]),
    'verdicts2.json': judge([4, true], [3, false], [0, true], [2, false]),
    'verdicts3.json': judge([0, false], [1, null], [2, true], [3, false], [4, false]),
    'questions.json': JSON.stringify({
      'valid_1_a_1.nii.gz': pairs('Which lung?', 'Which kidney?'),
      'valid_3_a_1.nii.gz': pairs('Which side?'),
    }),
  });
  expect(result).toMatchObject({ n: 5, nText: 4, jury: 2 / 5, categoriesFrom: 'questions' });
  expect(Object.values(result.judges)).toEqual([3 / 5, 2 / 5, 1 / 5]);
  expect(result.categories['Medial-Lateral Orientation (Centricity)']).toMatchObject({ n: 2, jury: 1 / 2 });
  expect(err).toMatch(/verdicts2.json: missing or null votes, which count as wrong: 1/);
});

it('names the file, the place and the cause of bad input', async () => {
  const predictions = { 'predictions.csv': 'question,answer,prediction\nWhere?,Left,Right\n' };
  expect((await score(predictions, '--built-in-judge')).result).toMatchObject({
    builtIn: 0,
    abstained: 0,
    jury: null,
  });
  await expect(score({ 'predictions.csv': 'question,answer\nWhere?,Left\n' })).rejects.toThrow(
    /predictions.csv: it has no column prediction/,
  );
  const votes = (row: string) => ({
    ...predictions,
    'verdicts.csv': `question,answer,prediction,is_correct\n${row}\n`,
  });
  await expect(score(votes('Where?,Left,Right,maybe'))).rejects.toThrow(
    /verdicts.csv, row 2: is_correct must be/,
  );
  await expect(score(votes('Where?,Left,Up,true'))).rejects.toThrow(/verdicts.csv: none of its rows/);
});

const encoder = await encoderFrom(DEFAULT_ENCODER).catch(() => null);

it.runIf(available(`${DEFAULT_ENCODER} from the hub`, encoder !== null))(
  "gives sentence-transformers' cosines",
  async () => {
    const pairs = fixture.pairs.slice(0, 22);
    const cosines = await sbertCosines(
      pairs.map(({ reference, prediction }) => [reference, prediction]),
      encoder!,
    );
    expect(cosines).toEqual(pairs.map(({ sbert }) => expect.closeTo(sbert, 4)));
  },
);
