// Where a chain of reasoning breaks: a wrong grade may come from a wrong volume, and that from a missed lesion.
import { groupBy } from '@/lib/domain/group-by';
import type { Sums } from '@/lib/domain/leaderboard/tally';
import { CHAIN_LEVELS, type Level } from '../subtypes';

export type ChainLevel = (typeof CHAIN_LEVELS)[number];

export interface Link {
  /** Names the scan, and whoever answered. */
  scan: string;
  organs: string[];
  subtype: string;
  level: Level;
  isPass: boolean;
}

/** How the lower levels went on the same subject: the lowest that failed, `sound`, or null where none was asked. */
export type Footing = ChainLevel | 'sound' | null;

const ABOUT_LESIONS = /lesion|tumor|pdac|pnet|cyst|mass|adjacent|segment|asymmetry/i;
const ORGAN = /liver|spleen|pancrea|kidney|colon/;

/** An organ's lesions are one subject, and the organ itself another. */
const subjectsOf = ({ scan, organs, subtype }: Link): string[] =>
  (organs.length > 0 ? organs : ['']).map(
    (organ) => `${scan} ${ORGAN.exec(organ.toLowerCase())?.[0] ?? organ} ${ABOUT_LESIONS.test(subtype)}`,
  );

const rankOf = (level: Level): number => CHAIN_LEVELS.findIndex((each) => each === level);

export function footingsOf(links: (Link | null)[]): Footing[] {
  const inChain = links.flatMap((link) => (link && rankOf(link.level) >= 0 ? [link] : []));
  const bySubject = groupBy(
    inChain.flatMap((link) => subjectsOf(link).map((subject) => ({ subject, link }))),
    ({ subject }) => subject,
  );
  const known = new Map(
    [...bySubject].map(([subject, own]) => {
      const lowest = (among: typeof own): number =>
        among.reduce((least, { link }) => Math.min(least, rankOf(link.level)), Infinity);
      return [subject, { asked: lowest(own), failed: lowest(own.filter(({ link }) => !link.isPass)) }];
    }),
  );
  return links.map((link) => {
    if (!link) return null;
    const own = subjectsOf(link).flatMap((subject) => known.get(subject) ?? []);
    const failed = Math.min(...own.map((each) => each.failed));
    if (failed < rankOf(link.level)) return CHAIN_LEVELS[failed];
    return own.some(({ asked }) => asked < rankOf(link.level)) ? 'sound' : null;
  });
}

export const chainSum = (level: Level, footing: Footing, isPass: boolean): string =>
  `chain:${level}:${footing ?? 'alone'}:${isPass ? 'right' : 'wrong'}`;

export interface ChainRow {
  level: ChainLevel;
  n: number;
  right: number;
  /** The wrong answers, by the lowest level that failed on their subject. That is this one if none below did. */
  brokeAt: Record<ChainLevel, number>;
  /** Where all lower levels held, and where one failed. */
  afterSound: { n: number; right: number };
  afterFailed: { n: number; right: number };
}

/** A row for each level that was asked. */
export function chainOf(sums: Sums): ChainRow[] {
  return CHAIN_LEVELS.map((level) => {
    const count = (footings: readonly Footing[], isPass: boolean): number =>
      footings.reduce((total, footing) => total + (sums[chainSum(level, footing, isPass)] ?? 0), 0);
    const among = (footings: readonly Footing[]): { n: number; right: number } => ({
      n: count(footings, true) + count(footings, false),
      right: count(footings, true),
    });
    const brokeAt = Object.fromEntries(
      CHAIN_LEVELS.map((at) => [at, count(at === level ? ['sound', null] : [at], false)]),
    );
    return {
      level,
      ...among([...CHAIN_LEVELS, 'sound', null]),
      brokeAt: brokeAt as ChainRow['brokeAt'],
      afterSound: among(['sound']),
      afterFailed: among(CHAIN_LEVELS),
    };
  }).filter(({ n }) => n > 0);
}
