import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import path from 'node:path';
import { parseArgs } from 'node:util';
import { formatTable, printResult } from '@/lib/cli/output';
import fixture from '@/lib/domain/benchmarks/delta/sentences.fixture.json';
import { textScores } from '@/lib/domain/benchmarks/spatialvqa/scoring/text-scores';
import { lot } from '@/lib/domain/study/draw';
import { packageRoot } from '@/lib/server/package-root';
import { openWordNet } from '@/lib/server/spatialvqa/wordnet-file';

const { values: options } = parseArgs({
  options: { predictions: { type: 'string', default: '9077' }, json: { type: 'boolean' } },
});

const pool = Object.values(fixture.sentences).flat();
const sentences = (count: number, ...names: (string | number)[]): string =>
  Array.from({ length: count }, (_, at) => pool[lot(1, at, ...names) % pool.length]).join(' ');
// Six questions a volume, as in the benchmark. Some models answer in a word, and some in a paragraph.
const rows = Array.from({ length: Number(options.predictions) }, (_, at) => ({
  case_id: `valid_${Math.floor(at / 6)}_a_1.nii.gz`,
  question: 'Where is the finding?',
  answer: sentences(1, 'answer', at),
  prediction: sentences(1 + (at % 5), 'prediction', at),
}));

async function seconds(work: () => unknown): Promise<number> {
  const start = performance.now();
  await work();
  return (performance.now() - start) / 1000;
}

const folder = mkdtempSync(path.join(tmpdir(), 'deltaread-bench-'));
const file = path.join(folder, 'predictions.jsonl');
writeFileSync(file, rows.map((row) => JSON.stringify(row)).join('\n'));
const command = [
  path.join(packageRoot, 'dist', 'deltaread.js'),
  'score',
  'spatialvqa',
  '--predictions',
  file,
  '--no-sbert',
];
const result = {
  predictions: rows.length,
  wordsPerPrediction:
    rows.reduce((sum, { prediction }) => sum + prediction.split(' ').length, 0) / rows.length,
  lexicalSeconds: await seconds(() =>
    textScores(rows, { lowerCase: true, dropEmpty: true }, { wordNet: openWordNet(), encoder: null }),
  ),
  commandSeconds: await seconds(() => execFileSync(process.execPath, command, { stdio: 'pipe' })).finally(
    () => rmSync(folder, { recursive: true }),
  ),
};

printResult(options, result, () =>
  formatTable(
    ['Measure', 'Value'],
    Object.entries(result).map(([name, value]) => [name, Number(value.toFixed(1))]),
  ),
);
