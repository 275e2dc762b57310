import { parseArgs } from 'node:util';
import { formatTable, printResult } from '@/lib/cli/output';
import { meanCredit } from '@/lib/domain/benchmarks/finebench/score-report';
import { corruptionsOf, OWN_PROBES, readProbes, scoreText } from '@/lib/testing/finebench-probes';

const { values: options } = parseArgs({
  options: { json: { type: 'boolean' }, probes: { type: 'string', default: OWN_PROBES } },
});

const probes = readProbes(options.probes);
const mean = (values: (number | null)[]): number =>
  values.reduce<number>((sum, value) => sum + (value ?? 0), 0) / values.length;
const candidates = (['reference', 'paraphrase', 'corrupted'] as const).map((candidate) => {
  const scored = probes.map((probe) => scoreText(probe.reference, probe[candidate]));
  const scores = scored.map(({ answers }) => meanCredit(answers) ?? 0);
  return {
    candidate,
    score: mean(scores),
    lowest: Math.min(...scores),
    precision: mean(scored.map(({ claims }) => meanCredit(claims))),
    rougeL: mean(scored.map(({ rougeL }) => rougeL)),
    questions: scored.flatMap(({ answers }) => answers).length,
  };
});
const corruptions = probes.flatMap(corruptionsOf);
const kept = corruptions.flatMap(({ word, isLost }) => (isLost ? [] : word));

printResult(options, { probes: probes.length, candidates, corruptedWords: corruptions.length, kept }, () => {
  const rows = candidates.map(({ candidate, score, lowest, precision, rougeL }) => [
    candidate,
    ...[score, lowest, precision, rougeL].map((value) => value.toFixed(3)),
  ]);
  return [
    formatTable(['Candidate', 'Score', 'Lowest', 'Precision', 'ROUGE-L'], rows),
    `Probes: ${probes.length}, with ${candidates[0].questions} questions.`,
    `Corrupted words that cost credit: ${corruptions.length - kept.length} of ${corruptions.length}. ${kept.join(', ')}`,
  ].join('\n');
});
