import type { ReactNode } from 'react';
import type { BenchmarkInfo } from '@/lib/contracts/leaderboard';
import type { Options } from '@/lib/domain/leaderboard/tally';
import { Pick } from '../ui/controls';

export function OptionFields(props: {
  benchmark: BenchmarkInfo;
  value: Options;
  onChange(value: Options): void;
}): ReactNode {
  const { benchmark, value, onChange } = props;
  return benchmark.options.map(({ key, label, choices }) => (
    <Pick
      key={key}
      label={label}
      value={value[key] ?? choices[0].value}
      options={choices.map((choice) => [choice.value, choice.label])}
      onChange={(chosen) => onChange({ ...value, [key]: chosen })}
    />
  ));
}

/** The options that differ from the defaults, in words. */
export const unusualOptions = ({ options }: BenchmarkInfo, chosen: Options): string[] =>
  options.flatMap(({ key, label, choices }) =>
    choices.slice(1).flatMap((choice) => (choice.value === chosen[key] ? `${label}: ${choice.label}` : [])),
  );
