import { areDisjoint, tokenF1, valuesOf } from '@/lib/domain/lexicon/describe';
import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import { bestAssignment } from '../assignment';
import type { ChangeType } from '../change-event';
import { gradeDirection, sizeDirection, type Direction } from '../reading/then-and-now';
import { mayBeSame } from '../same-lesion';
import { denialOf, sizeOf, type Inventory, type Mention } from './inventory';

export type Basis =
  /** The follow-up report itself states the change. */
  | 'stated'
  | 'sizes'
  | 'grades'
  /** One report finds it and the other rules it out. */
  | 'ruledOut'
  /** Both find it, and give nothing to compare. */
  | 'inBoth'
  /** The follow-up report's own word is at odds with the baseline report. */
  | 'conflict'
  /** One report singles out a lesion, and the other speaks only of a group that may hold it. */
  | 'inGroup'
  | 'onlyBaseline'
  | 'onlyFollowup'
  | 'absentInBoth'
  | 'normalInBoth';

export interface Comparison {
  type: ChangeType | null;
  basis: Basis;
  /** The mention whose wording is used. */
  subject: Mention;
  baseline: Mention | null;
  followup: Mention | null;
}

/** Two readers measured, so the limit is the 2 mm below which a nodule's change is within the error of reading. */
const LEAST_CHANGE = { mm: 2, share: 0.05 };

function measured(then: Mention, now: Mention, lexicon: Lexicon): { type: Direction; basis: Basis } | null {
  const { finding } = now.description;
  const [before, after] = [sizeOf(then), sizeOf(now)];
  if (before && after) return { type: sizeDirection(before, after, LEAST_CHANGE), basis: 'sizes' };
  const [from, to] = [then.severities.followup, now.severities.followup];
  if (!from || !to || (finding && lexicon.kindsOf(finding).includes('lesion'))) return null;
  return { type: gradeDirection(from, to, Object.keys(lexicon.data.attributes.severity)), basis: 'grades' };
}

function compared(baseline: Mention, followup: Mention, lexicon: Lexicon): Comparison {
  const found = measured(baseline, followup, lexicon);
  const stated = followup.onlyPersists ? undefined : followup.changes.find((type) => type !== 'NEW');
  const isVaguer =
    followup.description.side === null &&
    baseline.description.side !== null &&
    baseline.description.side !== 'bilateral';
  const pair = { subject: isVaguer ? baseline : followup, baseline, followup };
  const isLesion = lexicon.kindsOf(followup.description.finding ?? 'lesion').includes('lesion');
  if (!stated && !found && !followup.onlyPersists && isLesion && baseline.isPlural !== followup.isPlural) {
    return { ...pair, subject: baseline.isPlural ? followup : baseline, type: null, basis: 'inGroup' };
  }
  if (!stated || stated === found?.type)
    return { ...pair, ...(found ?? { type: 'STABLE', basis: 'inBoth' }) };
  // A radiologist who compared the images can see a change that sizes and grades are too coarse for.
  const isFiner = !found || found.type === 'STABLE' || (found.basis === 'grades' && stated === 'STABLE');
  return isFiner ? { ...pair, type: stated, basis: 'stated' } : { ...pair, type: null, basis: 'conflict' };
}

function likeness(a: Mention, b: Mention, lexicon: Lexicon): number | null {
  if (b.changes.join() === 'NEW' || !mayBeSame(a.description, b.description, lexicon)) return null;
  const [own, other] = [a, b].map(({ description }) => valuesOf(description, 'density'));
  if (areDisjoint(own, other) && [...own, ...other].includes('calcified')) return null;
  const [before, after] = [sizeOf(a), b.sizesMm.baseline ?? sizeOf(b)].map((axes) =>
    axes ? Math.max(...axes) : 0,
  );
  const closeness = before > 0 && after > 0 ? Math.min(before, after) / Math.max(before, after) : 0.5;
  return 0.7 * tokenF1(a.description.tokens, b.description.tokens) + 0.3 * closeness;
}

/** "Bilateral effusions" and "multiple nodules" each answer for several mentions in the other report. */
const isCollective = ({ isPlural, description }: Mention): boolean =>
  isPlural || description.side === 'bilateral';

function unchangedNegatives(then: Inventory, now: Inventory): Comparison[] {
  const keyOf = ({ description }: Mention): string =>
    [
      description.finding,
      description.side === 'bilateral' ? null : description.side,
      ...description.sites,
    ].join();
  const both = (basis: Basis, earlier: Mention[], later: Mention[]): Comparison[] =>
    later.flatMap((followup, at) => {
      const isUsable = (mention: Mention): boolean =>
        !mention.isQualified && mention.normal === followup.normal && keyOf(mention) === keyOf(followup);
      const baseline = earlier.find(
        (mention) =>
          isUsable(mention) && followup.description.tokens.length >= mention.description.tokens.length,
      );
      const isFirst = later.findIndex(isUsable) === at;
      return baseline && isFirst ? { type: null, basis, subject: followup, baseline, followup } : [];
    });
  return [...both('normalInBoth', then.normal, now.normal), ...both('absentInBoth', then.absent, now.absent)];
}

/** Every finding of either report, with what the other says of it. */
export function compareInventories(then: Inventory, now: Inventory, lexicon: Lexicon): Comparison[] {
  const weights = then.present.map((a) => now.present.map((b) => likeness(a, b, lexicon)));
  const pairs = bestAssignment(weights);
  const counterpart = (mention: Mention, other: Inventory): Mention | undefined =>
    [...other.present.filter(isCollective), ...other.implied].find(
      ({ changes, description }) =>
        !changes.includes('NEW') &&
        description.finding === mention.description.finding &&
        mayBeSame(mention.description, description, lexicon),
    );
  const withoutMeasures = (mention: Mention): Mention => ({
    ...mention,
    sizesMm: { baseline: null, followup: null },
    severities: { baseline: null, followup: null },
  });

  const later = now.present.map((followup, at): Comparison => {
    const row = pairs.find(([, column]) => column === at)?.[0];
    if (row !== undefined) return compared(then.present[row], followup, lexicon);
    const [stated] = followup.changes;
    const group = stated === 'NEW' ? undefined : counterpart(followup, then);
    if (group) return compared(withoutMeasures(group), followup, lexicon);
    const baseline = denialOf(then, followup.description, lexicon) ?? null;
    const pair = { subject: followup, baseline, followup };
    if (!baseline)
      return stated
        ? { ...pair, type: stated, basis: 'stated' }
        : { ...pair, type: null, basis: 'onlyFollowup' };
    return !stated || stated === 'NEW'
      ? { ...pair, type: 'NEW', basis: 'ruledOut' }
      : { ...pair, type: null, basis: 'conflict' };
  });

  const earlier = then.present.flatMap((baseline, at): Comparison | [] => {
    if (pairs.some(([row]) => row === at)) return [];
    const gone = now.absent.find(
      ({ changes, description }) =>
        changes.includes('RESOLVED') &&
        mayBeSame(baseline.description, description, lexicon) &&
        (baseline.description.side !== 'bilateral' ||
          (description.side !== 'left' && description.side !== 'right')),
    );
    const followup = gone ?? denialOf(now, baseline.description, lexicon);
    if (followup)
      return { type: 'RESOLVED', basis: gone ? 'stated' : 'ruledOut', subject: baseline, baseline, followup };
    const group = counterpart(baseline, now);
    if (group)
      return {
        ...compared(baseline, { ...withoutMeasures(group), changes: [] }, lexicon),
        subject: baseline,
      };
    return { type: null, basis: 'onlyBaseline', subject: baseline, baseline, followup: null };
  });

  const statedGone = now.absent
    .filter((mention) => mention.changes.includes('RESOLVED'))
    .filter((mention, at, all) => {
      const told = [
        ...earlier.filter(({ type }) => type === 'RESOLVED').map(({ subject }) => subject),
        ...all.slice(0, at),
      ];
      return !told.some(({ description }) => mayBeSame(description, mention.description, lexicon));
    })
    .map((followup): Comparison => ({
      type: 'RESOLVED',
      basis: 'stated',
      subject: followup,
      baseline: null,
      followup,
    }));
  return [...unchangedNegatives(then, now), ...later, ...earlier, ...statedGone];
}
