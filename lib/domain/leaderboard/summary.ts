import { shareInterval, studentInterval } from '@/lib/domain/agreement/interval';
import { jackknifeError, type Jackknifed } from '@/lib/domain/agreement/jackknife';
import { estimateOf, undefinedBecause, type Statistic } from '@/lib/domain/agreement/statistic';
import { groupBy } from '@/lib/domain/group-by';
import type { Metric, Tally } from './tally';

export interface TalliedUnit {
  id: string;
  patient: string;
  tallies: Tally[];
}

export type Statistics = Record<string, Statistic>;

export interface GroupSummary {
  dimension: string;
  name: string;
  /** The tallies in it. */
  n: number;
  statistics: Statistics;
}

export interface Summary {
  statistics: Statistics;
  groups: GroupSummary[];
  sums: Record<string, number>;
}

/** A sum less all its terms is not always 0 in floating point, and a ratio of two such remainders is noise. */
const ROUNDING = 1e-9;

/** The sums of some units, in all and for each patient. */
class Pool {
  readonly total = new Map<string, number>();
  readonly patients = new Map<string, Map<string, number>>();

  constructor(readonly units: readonly TalliedUnit[]) {
    for (const { patient, tallies } of units) {
      const own = this.patients.get(patient) ?? new Map<string, number>();
      this.patients.set(patient, own);
      for (const [name, value] of tallies.flatMap(({ sums }) => Object.entries(sums))) {
        own.set(name, (own.get(name) ?? 0) + value);
        this.total.set(name, (this.total.get(name) ?? 0) + value);
      }
    }
  }

  valueOf(metric: Metric, withoutPatient?: string): number {
    const own = withoutPatient === undefined ? undefined : this.patients.get(withoutPatient);
    return metric.of((name) => {
      const rest = (this.total.get(name) ?? 0) - (own?.get(name) ?? 0);
      return own && Math.abs(rest) < ROUNDING ? 0 : rest;
    });
  }

  /** The units that add to a sum which the metric reads. The others would only narrow its interval. */
  unitsIn(metric: Metric): TalliedUnit[] {
    const read = new Set<string>();
    metric.of((name) => {
      read.add(name);
      return this.total.get(name) ?? 0;
    });
    const names = [...read];
    return this.units.filter(({ tallies }) => tallies.some(({ sums }) => names.some((name) => sums[name])));
  }
}

const patientsOf = (units: readonly TalliedUnit[]): string[] => [
  ...new Set(units.map(({ patient }) => patient)),
];

const jackknife = (patients: string[], valueOf: (without?: string) => number): Jackknifed => ({
  estimate: valueOf(),
  error: jackknifeError(patients.map((patient) => valueOf(patient))),
});

function statisticOf(pool: Pool, metric: Metric): Statistic {
  const units = pool.unitsIn(metric);
  const patients = patientsOf(units);
  const found = jackknife(patients, (without) => pool.valueOf(metric, without));
  if (!Number.isFinite(found.estimate)) return undefinedBecause(metric.reason);
  const n = units.length;
  if (metric.range === null)
    return estimateOf(found.estimate, studentInterval(found, patients.length), n, patients.length);
  const [least, most] = metric.range ?? [0, 1];
  const span = most - least;
  const share = { estimate: (found.estimate - least) / span, error: found.error / span };
  const [low, high] = shareInterval(share, patients.length).map((bound) => least + bound * span);
  return estimateOf(found.estimate, [low, high], n, patients.length);
}

const eachMetric = (metrics: readonly Metric[], find: (metric: Metric) => Statistic): Statistics =>
  Object.fromEntries(metrics.map((metric) => [metric.key, find(metric)]));

/** Names a group in a filter. */
export const groupKey = (dimension: string, name: string): string => `${dimension}: ${name}`;

/** Each group's part of the units: dimensions as they first occur, and their groups from the largest. */
function groupsOf(
  units: readonly TalliedUnit[],
): { dimension: string; name: string; units: TalliedUnit[] }[] {
  const memberships = units.flatMap((unit) =>
    unit.tallies.flatMap((tally) =>
      Object.entries(tally.groups ?? {}).flatMap(([dimension, names]) =>
        [...new Set(names)].map((name) => ({ dimension, name, unit: { ...unit, tallies: [tally] } })),
      ),
    ),
  );
  return [...groupBy(memberships, ({ dimension }) => dimension)].flatMap(([dimension, members]) =>
    [...groupBy(members, ({ name }) => name)]
      .map(([name, own]) => ({ dimension, name, units: own.map(({ unit }) => unit) }))
      .sort((a, b) => b.units.length - a.units.length || (a.name < b.name ? -1 : 1)),
  );
}

/** The names of the sums that some unit has. */
export const sumNames = (units: readonly TalliedUnit[]): string[] => [...new Pool(units).total.keys()];

/** One unit's own value of a metric. */
export function valueFor(tallies: Tally[], metric: Metric): number | null {
  const value = new Pool([{ id: '', patient: '', tallies }]).valueOf(metric);
  return Number.isFinite(value) ? value : null;
}

/** Tallies are pooled. An interval comes from leaving out one patient at a time. */
export function summarise(units: readonly TalliedUnit[], metrics: readonly Metric[]): Summary {
  const all = new Pool(units);
  const inGroups = metrics.filter(({ isOverallOnly }) => !isOverallOnly);
  return {
    statistics: eachMetric(metrics, (metric) => statisticOf(all, metric)),
    groups: groupsOf(units).map(({ dimension, name, units: members }) => {
      const pool = new Pool(members);
      const statistics = eachMetric(inGroups, (metric) => statisticOf(pool, metric));
      return { dimension, name, n: members.length, statistics };
    }),
    sums: Object.fromEntries(all.total),
  };
}

export interface Difference {
  first: number | null;
  second: number | null;
  /** The first less the second. */
  difference: Statistic;
}

export interface Comparison {
  units: number;
  patients: number;
  metrics: Record<string, Difference>;
}

/** Two runs on the units that both have. A patient is left out of both at once, so what they share cancels. */
export function compare(
  first: readonly TalliedUnit[],
  second: readonly TalliedUnit[],
  metrics: readonly Metric[],
): Comparison {
  const [inFirst, inSecond] = [first, second].map((units) => new Set(units.map(({ id }) => id)));
  const shared = new Set([...inFirst].filter((id) => inSecond.has(id)));
  const [a, b] = [first, second].map((units) => new Pool(units.filter(({ id }) => shared.has(id))));

  function differenceIn(metric: Metric): Difference {
    const [own, other] = [a, b]
      .map((pool) => pool.valueOf(metric))
      .map((v) => (Number.isFinite(v) ? v : null));
    if (own === null || other === null) {
      const reason = shared.size === 0 ? 'The two runs have no unit in common.' : metric.reason;
      return { first: own, second: other, difference: undefinedBecause(reason) };
    }
    const patients = patientsOf([...a.unitsIn(metric), ...b.unitsIn(metric)]);
    const found = jackknife(patients, (without) => a.valueOf(metric, without) - b.valueOf(metric, without));
    const [least, most] = metric.range === null ? [-Infinity, Infinity] : (metric.range ?? [0, 1]);
    const ci = differenceInterval(found, patients.length, most - least);
    return {
      first: own,
      second: other,
      difference: estimateOf(found.estimate, ci, shared.size, patients.length),
    };
  }
  return {
    units: shared.size,
    patients: a.patients.size,
    metrics: Object.fromEntries(metrics.map((metric) => [metric.key, differenceIn(metric)])),
  };
}

function differenceInterval(found: Jackknifed, patients: number, span: number): [number, number] | null {
  if (!Number.isFinite(span)) return studentInterval(found, patients);
  if (Number.isNaN(found.error)) return [-span, span];
  if (found.error > ROUNDING) {
    const [low, high] = studentInterval(found, patients) ?? [-span, span];
    return [Math.max(-span, low), Math.min(span, high)];
  }
  // Every patient gave the same difference, yet a share of patients too small to be sampled may give any other.
  const [, unseen] = shareInterval({ estimate: 0, error: 0 }, patients);
  const rest = (1 - unseen) * found.estimate;
  return [rest - unseen * span, rest + unseen * span];
}
