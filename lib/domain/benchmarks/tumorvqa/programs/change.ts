import { LESION_SITES } from '@/lib/domain/masks/names';
import { isDeclared, labelsAt } from '../tools/targets';
import type { Probe } from './probe';
import { amount, count, exact, oneOf, shown, yesOrNo } from './program';
import type { Facts, Program, Programs, Solution } from './program';
import { about, areUncut, familyOf, hasLargest, isInScan, type Family } from './subjects';

interface Compared {
  before: Family;
  after: Family;
  /** Each of its lesions lies where both scans reach. */
  isAssessable: boolean;
}

/** Each site's widest kind of lesion that is declared on both dates. */
function compared({ measured, earlier }: Facts): Compared[] {
  if (!earlier) return [];
  const dates = [earlier.measured, measured];
  return LESION_SITES.filter((site) => dates.every((date) => isInScan(date, site))).flatMap((site) => {
    const label = labelsAt(site).find((kind) => dates.every((date) => isDeclared(date, kind)));
    if (!label) return [];
    const [before, after] = dates.map((date) => familyOf(date, label));
    const has = ({ lesions }: Family, numbers: number[]): boolean =>
      lesions.some(({ number }) => numbers.includes(number));
    const isAssessable = !earlier.matches.some(
      (match) =>
        match.status === 'not-assessable' && (has(before, match.baseline) || has(after, match.followup)),
    );
    return { before, after, isAssessable };
  });
}

const ofChange =
  (
    when: (pair: Compared) => boolean,
    question: (noun: string) => string,
    solve: (probe: Probe, target: string) => Solution | null,
  ): Program =>
  (facts) =>
    compared(facts)
      .filter(when)
      .map(({ after }) => ({
        ...about(after),
        question: question(after.noun),
        solve: (probe) => solve(probe, after.target),
      }));

const canCount = ({ before, after, isAssessable }: Compared): boolean =>
  isAssessable && before.lesions.length + after.lesions.length > 0;
const hasTarget = ({ before, after }: Compared): boolean => hasLargest(before) && areUncut(after);
const hasBurden = ({ before, after, isAssessable }: Compared): boolean =>
  isAssessable && before.lesions.length > 0 && areUncut(before) && areUncut(after);

function counted(probe: Probe, target: string): { tally: Record<string, number>; said: string } {
  const tally = probe.byName(target, 'lesion_change');
  return {
    tally,
    said: `After registration: ${tally.matched} on both dates, ${tally.new} new, ${tally.resolved} resolved.`,
  };
}

/** The baseline's largest lesion on both dates: 0 mm where it is gone. Null where it merged, split or left the scan. */
function diameters(probe: Probe, target: string): { beforeMm: number; afterMm: number; said: string } | null {
  const largest = probe.measure(target, 'lesion_change').largest_baseline_lesion as {
    status: string;
    baseline_diameters_mm: number[];
    followup_diameters_mm: number[];
  } | null;
  if (!largest) return null;
  const { status, baseline_diameters_mm: before, followup_diameters_mm: after } = largest;
  if (before.length !== 1 || (status !== 'resolved' && after.length !== 1)) return null;
  const said = `It measured ${before[0]} mm, and ${after.length > 0 ? `now ${after[0]} mm` : 'is gone'}.`;
  return { beforeMm: before[0], afterMm: after.at(0) ?? 0, said };
}

function burden(probe: Probe, target: string): { percent: number; said: string } {
  const [before, after] = [
    probe.number(target, 'volume_cm3', 'baseline'),
    probe.number(target, 'volume_cm3', 'followup'),
  ];
  const percent = exact((100 * exact(after - before)) / before);
  return { percent, said: `From ${before} cm³ to ${after} cm³, a change of ${shown(percent)}%.` };
}

export const CHANGE = {
  'new lesion existence': ofChange(
    () => true,
    (noun) => `Does the follow-up show a ${noun} that was not there at baseline?`,
    (probe, target) => {
      const { tally, said } = counted(probe, target);
      return tally.new === 0 && tally.not_assessable > 0 ? null : yesOrNo(tally.new > 0, said);
    },
  ),

  'new lesion counting': ofChange(
    canCount,
    (noun) => `How many ${noun}s on the follow-up are new since the baseline?`,
    (probe, target) => {
      const { tally, said } = counted(probe, target);
      return count(tally.new, said);
    },
  ),

  'resolved lesion counting': ofChange(
    ({ before, isAssessable }) => isAssessable && before.lesions.length > 0,
    (noun) => `How many of the baseline's ${noun}s are no longer seen on the follow-up?`,
    (probe, target) => {
      const { tally, said } = counted(probe, target);
      return count(tally.resolved, said);
    },
  ),

  'lesion growth': ofChange(
    hasTarget,
    (noun) =>
      `By its longest axial diameter, is the baseline's largest ${noun} larger, smaller, stable or resolved on the follow-up?`,
    (probe, target) => {
      const rule = probe.rule('lesion growth between scans');
      const [up, down, leastMm] = [rule('growthPercent'), rule('shrinkagePercent'), rule('leastChangeMm')];
      const found = diameters(probe, target);
      if (!found) return null;
      const changeMm = exact(Math.round(10 * (found.afterMm - found.beforeMm)) / 10);
      const percent = Math.abs(changeMm) < leastMm ? 0 : exact((100 * changeMm) / found.beforeMm);
      return oneOf(
        ['Resolved', 'Larger', 'Smaller', 'Stable'],
        [found.afterMm === 0, percent > 0 && percent >= up, percent < 0 && percent <= -down],
        `${found.said} Larger means ${up}% more and smaller ${down}% less, by at least ${leastMm} mm.`,
      );
    },
  ),

  'lesion diameter change': ofChange(
    hasTarget,
    (noun) =>
      `By how many mm has the longest axial diameter of the baseline's largest ${noun} changed? A decrease is negative.`,
    (probe, target) => {
      const found = diameters(probe, target);
      if (!found || found.afterMm === 0) return null;
      const changeMm = found.afterMm - found.beforeMm;
      return amount(changeMm, 1, found.said, Math.max(3, 0.25 * Math.abs(changeMm)), [
        -found.beforeMm,
        Infinity,
      ]);
    },
  ),

  'lesion burden change': ofChange(
    hasBurden,
    (noun) =>
      `By what percentage has the total volume of ${noun}s changed since the baseline? A decrease is negative.`,
    (probe, target) => {
      const { percent, said } = burden(probe, target);
      return amount(percent, 1, said, Math.max(20, 0.25 * percent), [-100, Infinity]);
    },
  ),

  'lesion burden trend': ofChange(
    hasBurden,
    (noun) => `Since the baseline, has the total volume of ${noun}s increased, decreased or stayed stable?`,
    (probe, target) => {
      const limit = probe.rule('lesion burden trend')('burdenChangePercent');
      const { percent, said } = burden(probe, target);
      const isChanged = percent !== 0 && Math.abs(percent) >= limit;
      return oneOf(
        ['Stable', 'Increased', 'Decreased'],
        [!isChanged, percent > 0],
        `${said} Less than ${limit}% is stable.`,
      );
    },
  ),
} satisfies Programs;
