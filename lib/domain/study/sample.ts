import type { ChangeType } from '@/lib/domain/benchmarks/delta/change-event';
import { groupBy } from '@/lib/domain/group-by';
import type { CaseFlow, Design, Exclusion, Purpose, Stratifier } from './design';
import { inOrderOf, lot } from './draw';

export interface Candidate {
  number: number;
  patientId: string;
  split: string | null;
  hasItems: boolean;
  hasScans: boolean;
  intervalDays: number | null;
  changeTypes: ChangeType[];
  /** Whether the follow-up has the design's label; null where its table does not say. */
  hasLabel: boolean | null;
  /** Its part, where that is settled: a check, or a case of the last sample that a reader has opened. */
  settled: Purpose | null;
}

export interface Sample {
  cases: { number: number; purpose: Purpose; stratum: string }[];
  flow: CaseFlow;
}

const WEIGHTIEST_FIRST: [ChangeType, string][] = [
  ['NEW', 'New'],
  ['INCREASED', 'Increased'],
  ['RESOLVED', 'Resolved'],
  ['DECREASED', 'Decreased'],
  ['STABLE', 'Stable'],
];

function stratumOf({ split, intervalDays, changeTypes, hasLabel }: Candidate, by: Stratifier): string {
  if (by === 'none') return 'All';
  if (by === 'split') return split ?? 'No split';
  if (by === 'label') return hasLabel === null ? 'Unknown' : hasLabel ? 'Present' : 'Absent';
  if (by === 'changeType')
    return WEIGHTIEST_FIRST.find(([type]) => changeTypes.includes(type))?.[1] ?? 'No events';
  if (intervalDays === null) return 'Interval unknown';
  return intervalDays < 90 ? 'Under 90 days' : intervalDays <= 365 ? '90 to 365 days' : 'Over 365 days';
}

export function unfitness(design: Design, candidate: Candidate): Exclusion | null {
  if (!candidate.hasItems) return 'noItems';
  if (design.needsScans && !candidate.hasScans) return 'noScans';
  const isCheck = candidate.settled !== null && candidate.settled !== 'main';
  return design.split !== null && candidate.split !== design.split && !isCheck ? 'otherSplit' : null;
}

/** Strata take turns as in a Sainte-Laguë election, so a larger sample from the same seed holds the smaller. */
export function drawSample(design: Design, candidates: Candidate[]): Sample {
  const excluded = { noItems: 0, noScans: 0, otherSplit: 0, samePatient: 0, notSampled: 0 };
  const lotOf = ({ number }: Candidate): number => lot(design.seed, 'sample', number);
  const drawn = inOrderOf(inOrderOf(candidates, lotOf), ({ settled }) => (settled ? 0 : 1));
  const patients = new Set<string>();
  const fit = drawn.filter((candidate) => {
    const isSecond = design.onePerPatient && !candidate.settled && patients.has(candidate.patientId);
    const exclusion = unfitness(design, candidate) ?? (isSecond ? 'samePatient' : null);
    if (exclusion) excluded[exclusion]++;
    else patients.add(candidate.patientId);
    return !exclusion;
  });

  const purposeOf = ({ settled }: Candidate): Purpose => settled ?? 'main';
  const strata = groupBy(
    fit.filter((candidate) => purposeOf(candidate) === 'main'),
    (candidate) => stratumOf(candidate, design.stratifyBy),
  );
  const queue = [...strata.values()].flatMap((members) => {
    const weight = design.strataShares === 'equal' ? 1 : members.length;
    return members.map((candidate, place) => ({
      candidate,
      turn: candidate.settled ? 0 : (place + 0.5) / weight,
    }));
  });
  queue.sort((a, b) => a.turn - b.turn || lotOf(a.candidate) - lotOf(b.candidate));
  const size = Math.max(design.sampleSize ?? Infinity, queue.filter(({ turn }) => turn === 0).length);
  const main = new Set(queue.slice(0, size).map(({ candidate }) => candidate));
  excluded.notSampled = queue.length - main.size;

  const cases = fit
    .filter((candidate) => main.has(candidate) || purposeOf(candidate) !== 'main')
    .map((candidate) => ({
      number: candidate.number,
      purpose: purposeOf(candidate),
      stratum: stratumOf(candidate, design.stratifyBy),
    }))
    .sort((a, b) => a.number - b.number);
  const count = (purpose: Purpose): number => cases.filter((one) => one.purpose === purpose).length;
  return {
    cases,
    flow: {
      cases: candidates.length,
      excluded,
      main: main.size,
      calibration: count('calibration'),
      gold: count('gold'),
      planted: count('planted'),
      strata: [...strata]
        .map(([name, members]) => ({
          name,
          eligible: members.length,
          sampled: members.filter((member) => main.has(member)).length,
        }))
        .sort((a, b) => a.name.localeCompare(b.name, 'en')),
    },
  };
}
