import { isDeepStrictEqual } from 'node:util';
import type { RunComparison } from '@/lib/contracts/leaderboard';
import { RUN_FORMAT, type MetricInfo, type RunResult } from '@/lib/contracts/run-format';
import { ENCODER_LABELS, type OpenEncoder } from '@/lib/domain/encoders/encoder';
import {
  compare,
  groupKey,
  summarise,
  sumNames,
  valueFor,
  type TalliedUnit,
} from '@/lib/domain/leaderboard/summary';
import type { Metric, Options, Tally } from '@/lib/domain/leaderboard/tally';
import { Lexicon } from '@/lib/domain/lexicon/lexicon';
import type { LexiconData } from '@/lib/domain/lexicon/lexicon-data';
import { encodersIn } from '../encoders/open-encoder';
import type { ReportProgress } from '../jobs/tasks';
import type { StorePlace } from '../storage/open-files';
import type { Benchmark } from './benchmark';
import { benchmarkOf } from './benchmarks';
import { inParts } from './release-units';
import { storableJson } from './run-store';
import { unitsIn, type RunUnit } from './run-units';

export const readPredictions = (input: {
  benchmark: string;
  bytes: Uint8Array;
  name: string;
}): ReturnType<Benchmark['read']> => benchmarkOf(input.benchmark).read(input.bytes, input.name);

type Measured = Pick<RunResult, 'edition' | 'scoredWith' | 'notes'>;

export interface ScoreInput {
  benchmark: string;
  options: Options;
  pages: string[];
  /** What measuring needs; or what it said, where the stored details still hold. */
  measuring:
    { edition: number; lexicon: LexiconData; setting: unknown; store: StorePlace } | { done: Measured };
}

const infoOf = ({
  key,
  label,
  range = [0, 1],
  lowerIsBetter = false,
  isMinor = false,
}: Metric): MetricInfo => ({
  key,
  label,
  range,
  lowerIsBetter,
  isMinor,
});

async function measure(
  benchmark: Benchmark,
  units: RunUnit[],
  { options, measuring }: ScoreInput,
  onProgress: ReportProgress,
): Promise<Measured & { details: unknown[] }> {
  if ('done' in measuring) return { ...measuring.done, details: units.map(({ detail }) => detail) };
  const { edition, lexicon, setting, store } = measuring;
  const scoredWith = new Set([
    `Scorer version ${benchmark.version}`,
    `Lexicon ${lexicon.name} ${lexicon.version}`,
  ]);
  const notes = new Set<string>();
  const open = encodersIn(store);
  const openEncoder: OpenEncoder = async (role) => {
    const found = await open(role);
    if ('name' in found)
      scoredWith.add(`${ENCODER_LABELS[role]} on ${found.name} (${found.weightsSha256.slice(0, 12)})`);
    return found;
  };
  let percent = 0;
  const details = await benchmark.measure(
    units.map(({ reference, prediction, readerId }) => ({ reference, prediction, readerId })),
    {
      options,
      lexicon: new Lexicon(lexicon),
      setting,
      openEncoder,
      note: (sentence) => notes.add(sentence),
      progress(fraction) {
        if (Math.floor(100 * fraction) === percent) return;
        percent = Math.floor(100 * fraction);
        onProgress({ stage: 'Scoring', fraction });
      },
    },
  );
  // What is tallied now must be what a later count reads back.
  return {
    edition,
    scoredWith: [...scoredWith],
    notes: [...notes],
    details: JSON.parse(storableJson(details)) as unknown[],
  };
}

const groupsIn = (tallies: Tally[]): string[] => [
  ...new Set(
    tallies.flatMap(({ groups = {} }) =>
      Object.entries(groups).flatMap(([dimension, names]) => names.map((name) => groupKey(dimension, name))),
    ),
  ),
];

/** `changes` are lists, in JSON, of the rows that must be written. */
export async function scoreUnits(
  input: ScoreInput,
  onProgress: ReportProgress,
): Promise<{ result: RunResult; changes: string[] }> {
  const benchmark = benchmarkOf(input.benchmark);
  const units = unitsIn(input.pages);
  const { details, ...measured } = await measure(benchmark, units, input, onProgress);
  const tallied = units.map((unit, at): TalliedUnit => ({
    id: unit.unitId,
    patient: unit.patient,
    tallies: benchmark.tally({ ...unit, detail: details[at] }, unit.judgements, input.options),
  }));
  const metrics = benchmark.metrics(input.options, sumNames(tallied));
  const changes = units.flatMap((unit, at) => {
    const { tallies } = tallied[at];
    if ('done' in input.measuring && isDeepStrictEqual(tallies, unit.tallies)) return [];
    return {
      id: unit.predictionId,
      detail: { format: RUN_FORMAT, value: details[at] },
      tallies: { format: RUN_FORMAT, value: tallies },
      score: valueFor(tallies, metrics[0]),
      groups: groupsIn(tallies),
    };
  });
  const count = (is: (unit: RunUnit) => boolean): number => units.filter(is).length;
  const counts = {
    predictions: units.length,
    patients: new Set(units.map(({ patient }) => patient)).size,
    missing: count(({ prediction, failure }) => prediction === null && failure === null),
    failed: count(({ failure }) => failure !== null),
    judged: count(({ judgements }) => judgements.some(({ isPerson }) => isPerson)),
  };
  return {
    result: {
      format: RUN_FORMAT,
      ...measured,
      metrics: metrics.map(infoOf),
      ...summarise(tallied, metrics),
      counts,
    },
    changes: [...inParts(changes)].map((part) => storableJson(part)),
  };
}

export async function compareRuns(input: {
  benchmark: string;
  options: Options;
  pages: [string[], string[]];
}): Promise<RunComparison> {
  const [first, second] = input.pages.map((pages) =>
    unitsIn(pages).map(({ unitId, patient, tallies }) => ({ id: unitId, patient, tallies: tallies ?? [] })),
  );
  const metrics = benchmarkOf(input.benchmark).metrics(input.options, sumNames([...first, ...second]));
  const found = compare(first, second, metrics);
  return {
    ...found,
    metrics: metrics.map((metric) => ({ ...infoOf(metric), ...found.metrics[metric.key] })),
  };
}
