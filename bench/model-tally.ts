import { CHANGE_TYPES } from '@/lib/domain/benchmarks/delta/change-event';
import { isChange, isHit, SITES, type Finding, type Planted } from './model-trial';

export interface Share {
  found: number;
  of: number;
}

/** One method's answer to one trial. */
export interface Marked {
  lesions: (Planted & { hit: boolean; sizeErrorMm: number | null })[];
  findings: (Finding & { right: boolean })[];
}

export interface Tally extends Share {
  f1: number;
  falseChanges: number;
  /** Of the hits, against the size that was planted. */
  meanSizeErrorMm: number | null;
  groups: Record<string, Share>;
}

export interface Reliability {
  from: number;
  to: number;
  events: number;
  meanConfidence: number;
  shareRight: number;
}

const SIZES_MM = [5, 6, 10, 16, 24, 30, 50];
const CONFIDENCES = [0, 0.7, 0.9, 0.97, 1];

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value, 0) / values.length;
const steps = (edges: number[]): number[][] => edges.slice(1).map((high, n) => [edges[n], high]);

export function mark(planted: Planted[], findings: Finding[]): Marked {
  const hits = planted.map((lesion) => findings.find((finding) => isHit(lesion, finding)));
  const largestMm = ({ baseline, followup }: Finding): number =>
    Math.max(baseline?.diameterMm ?? 0, followup?.diameterMm ?? 0);
  return {
    lesions: planted.map((lesion, n) => {
      const hit = hits[n];
      return { ...lesion, hit: Boolean(hit), sizeErrorMm: hit ? largestMm(hit) - lesion.largestMm : null };
    }),
    findings: findings.map((finding) => ({ ...finding, right: hits.includes(finding) })),
  };
}

/** A wrong type counts as both a miss and a false change. Groups other than the types hold changed lesions. */
export function tally(trials: Marked[]): Tally {
  const lesions = trials.flatMap((trial) => trial.lesions);
  const changed = lesions.filter(isChange);
  const share = (group: typeof lesions): Share => ({
    found: group.filter(({ hit }) => hit).length,
    of: group.length,
  });
  const groups = [
    ...CHANGE_TYPES.map((type) => [type, lesions.filter((lesion) => lesion.type === type)] as const),
    ...steps(SIZES_MM).map(
      ([low, high]) =>
        [
          `${low}-${high} mm`,
          changed.filter(({ largestMm }) => largestMm >= low && largestMm < high),
        ] as const,
    ),
    ['solid', changed.filter(({ groundGlass }) => !groundGlass)] as const,
    ['ground-glass', changed.filter(({ groundGlass }) => groundGlass)] as const,
    ...SITES.map((site) => [site, changed.filter((lesion) => lesion.site === site)] as const),
  ];
  const { found, of } = share(changed);
  const falseChanges = trials.flatMap(({ findings }) =>
    findings.filter((one) => isChange(one) && !one.right),
  ).length;
  const errorsMm = lesions.flatMap(({ sizeErrorMm }) => sizeErrorMm ?? []);
  return {
    f1: (2 * found) / (found + of + falseChanges),
    found,
    of,
    falseChanges,
    meanSizeErrorMm: errorsMm.length > 0 ? mean(errorsMm) : null,
    groups: Object.fromEntries(
      groups.flatMap(([name, group]) => (group.length > 0 ? [[name, share(group)]] : [])),
    ),
  };
}

/** How often the reported changes were right, by their confidence. */
export function reliability(trials: Marked[]): Reliability[] {
  const changes = trials.flatMap(({ findings }) => findings.filter(isChange));
  return steps(CONFIDENCES).flatMap(([from, to]) => {
    const bin = changes.filter(({ confidence }) => confidence > from && confidence <= to);
    if (bin.length === 0) return [];
    const meanConfidence = mean(bin.map(({ confidence }) => confidence));
    return {
      from,
      to,
      events: bin.length,
      meanConfidence,
      shareRight: mean(bin.map(({ right }) => Number(right))),
    };
  });
}
