import { ApiError } from '@/lib/contracts/api-error';
import type { Options } from '@/lib/domain/leaderboard/tally';
import { fineBenchmark } from '../finebench/benchmark';
import { tumorBenchmark } from '../tumorvqa/benchmark';
import { spatialBenchmark } from '../spatialvqa/benchmark';
import type { Benchmark } from './benchmark';
import { deltaBenchmark } from './delta';

export const BENCHMARKS: Benchmark[] = [deltaBenchmark, fineBenchmark, spatialBenchmark, tumorBenchmark];

export function benchmarkOf(id: string | null): Benchmark {
  const found = BENCHMARKS.find((benchmark) => benchmark.id === id);
  if (!found) throw new ApiError('invalid', `There is no benchmark "${id}".`);
  return found;
}

/** The defaults, but for what was chosen. */
export function optionsFor({ options }: Benchmark, chosen: Options = {}): Options {
  for (const [key, value] of Object.entries(chosen)) {
    const choices = options.find((option) => option.key === key)?.choices.map((choice) => choice.value);
    if (!choices) throw new ApiError('invalid', `This benchmark has no option "${key}".`);
    if (!choices.includes(value))
      throw new ApiError('invalid', `The option "${key}" must be one of: ${choices.join(', ')}.`);
  }
  return Object.fromEntries(options.map(({ key, choices }) => [key, chosen[key] ?? choices[0].value]));
}
