import type { Role } from '@/lib/domain/study/roles';

export const BENCHMARK_IDS = ['delta', 'finebench', 'spatialvqa', 'tumorvqa'] as const;
export type BenchmarkId = (typeof BENCHMARK_IDS)[number];

export const BENCHMARK_LABELS: Record<BenchmarkId, string> = {
  delta: 'CT-ΔBench',
  finebench: 'FineBench',
  spatialvqa: 'SpatialVQA',
  tumorvqa: 'DeepTumorVQA',
};

/** Counts by name. One that is absent is 0. */
export type Sums = Record<string, number>;

/** What a unit, or one part of it, adds to a run. Every metric is a function of the summed tallies. */
export interface Tally {
  sums: Sums;
  /** By dimension, the groups that it also counts in: `{ Category: ['Laterality', 'Depth'] }`. */
  groups?: Record<string, string[]>;
}

export type SumOf = (name: string) => number;

export interface Metric {
  /** Stored and exported, so it never changes. */
  key: string;
  label: string;
  /** NaN where it is undefined, which 0 / 0 gives by itself. */
  of(sum: SumOf): number;
  /** Why it is undefined, where it is. */
  reason: string;
  /** The least and the most that it can be: 0 and 1 unless given, and null for no bounds. */
  range?: [number, number] | null;
  lowerIsBetter?: boolean;
  /** Shown on a run's own page, and left out of the leaderboard's table. */
  isMinor?: boolean;
  /** It means nothing for a group. */
  isOverallOnly?: boolean;
}

export const ratio =
  (part: string, whole: string): Metric['of'] =>
  (sum) =>
    sum(part) / sum(whole);

/** A score given to one prediction after it was made: a judge's vote, or a physician's overruling. */
export interface Judgement {
  /** Which of the unit's scores it concerns, such as a question's id. Empty for the whole unit. */
  part: string;
  /** A judge's name, or a person's id. */
  judge: string;
  isPerson: boolean;
  /** The person saw neither the model's name nor its score. */
  isBlind?: boolean;
  /** From 0 to 1. Null where the judge abstained or gave no readable vote. */
  value: number | null;
  note: string;
}

/**
 * What people made of a part: the last open ruling, or else the middle one of the blind votes. Null without either,
 * or where the votes tie. Judgements come oldest first.
 */
export function overruled(judgements: readonly Judgement[], part = ''): number | null {
  const own = judgements.filter((each) => each.isPerson && each.part === part && each.value !== null);
  const ruling = own.findLast(({ isBlind }) => !isBlind);
  if (ruling) return ruling.value;
  const votes = own.flatMap(({ value }) => value ?? []).sort((a, b) => a - b);
  const middle = votes[Math.floor(votes.length / 2)];
  return votes.length > 0 && middle === votes[Math.ceil(votes.length / 2) - 1] ? middle : null;
}

/** A PI or an adjudicator can see each answer's model and score. */
export const seesRuns = (roles: readonly Role[]): boolean =>
  roles.includes('pi') || roles.includes('adjudicator');
export const judgesBlind = (roles: readonly Role[]): boolean =>
  roles.includes('physician') && !seesRuns(roles);

export interface ScoringOption {
  key: string;
  label: string;
  /** The first is the default. */
  choices: { value: string; label: string }[];
}

/** A value for each of a benchmark's options. */
export type Options = Record<string, string>;
