import { parseArgs } from 'node:util';
import { formatTable, printResult } from '@/lib/cli/output';
import type { Report } from '@/lib/domain/benchmarks/delta/change-event';
import { extractEvents } from '@/lib/domain/benchmarks/delta/extract-events';
import { scoreDelta } from '@/lib/domain/benchmarks/delta/score';
import fixture from '@/lib/domain/benchmarks/delta/sentences.fixture.json';
import { synthesize } from '@/lib/domain/benchmarks/delta/synthesis/synthesize';
import { seededRandom } from '@/lib/domain/random';
import { accuracyOf, byRule, readSentences, shown } from './events-accuracy';

const { values: options } = parseArgs({
  options: {
    json: { type: 'boolean' },
    all: { type: 'boolean' },
    pairs: { type: 'string', default: '2800' },
    sentences: { type: 'string' },
  },
});

const [random, pool] = [seededRandom(1), Object.values(fixture.sentences).flat()];
const paragraph = (count: number): string =>
  Array.from({ length: count }, () => pool[Math.floor(random() * pool.length)]).join(' ');
const report = (): Report => ({ findings: paragraph(24), impression: paragraph(4) });
const pairs = Array.from({ length: Number(options.pairs) }, () => [report(), report()]);

function seconds(work: () => unknown): number {
  const start = performance.now();
  work();
  return (performance.now() - start) / 1000;
}

const entries = (side: number) =>
  pairs.map((pair, at) => ({ id: `${at}`, patient: `${at}`, events: null, report: pair[side] }));
const words = pairs
  .flat()
  .reduce((sum, { findings, impression }) => sum + `${findings} ${impression}`.split(' ').length, 0);
const speed = {
  pairs: pairs.length,
  wordsPerReport: words / (2 * pairs.length),
  extractSeconds: seconds(() => pairs.flat().forEach((one) => extractEvents(one))),
  ...(options.all && {
    scoreSeconds: seconds(() => scoreDelta(entries(0), entries(1))),
    synthesizeSeconds: seconds(() => pairs.forEach(([baseline, followup]) => synthesize(baseline, followup))),
  }),
};
const parts = options.sentences ? readSentences(options.sentences) : null;
const accuracy = parts && {
  heldOut: accuracyOf(parts.heldOut, byRule),
  development: accuracyOf(parts.development, byRule),
};

printResult(options, { ...speed, accuracy }, () =>
  formatTable(
    ['Measure', 'Value'],
    [
      ...Object.entries(speed).map(([name, value]) => [name, Number(value.toFixed(1))]),
      ...Object.entries(accuracy ?? {}).flatMap(([part, { sentences, events, typeF1, strictF1 }]) => [
        [`${part}: sentences, events`, `${sentences}, ${events}`],
        [`${part}: type F1`, shown(typeF1)],
        [`${part}: strict F1`, shown(strictF1)],
      ]),
    ],
  ),
);
