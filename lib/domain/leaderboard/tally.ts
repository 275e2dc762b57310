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
  /** From 0 to 1. Null where the judge abstained or gave no readable vote. */
  value: number | null;
  note: string;
}

/** The last word that a person had on a part, if any. Judgements come oldest first. */
export const overruled = (judgements: readonly Judgement[], part = ''): number | null =>
  judgements.findLast((each) => each.isPerson && each.part === part && each.value !== null)?.value ?? null;

export interface ScoringOption {
  key: string;
  label: string;
  /** The first is the default. */
  choices: { value: string; label: string }[];
}

/** A value for each of a benchmark's options. */
export type Options = Record<string, string>;
