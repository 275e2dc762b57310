import { gaussian, type Random } from '@/lib/domain/random';
import type { GroupedRatings, Unit } from './units';

/** A population of reads whose agreement is known. */
export interface Population {
  /** How common each category is; null for measurements. */
  prevalence: number[] | null;
  /** The true kappa, alpha or ICC, from 0 to 1. */
  agreement: number;
  /** Each patient is easier or harder by up to this much, which ties their units together. */
  patientEffect?: number;
  raterCount: number;
  /** A patient has from one to this many units. */
  maxUnits?: number;
  missingShare?: number;
}

/** Draws a unit's true value, and gives a function that reads it. */
function unitSource(
  { prevalence, agreement, patientEffect = 0 }: Population,
  random: Random,
): () => () => number {
  const own = agreement + (random() < 0.5 ? -patientEffect : patientEffect);
  if (!prevalence) {
    return () => {
      const truth = Math.sqrt(own) * gaussian(random);
      return () => truth + Math.sqrt(1 - own) * gaussian(random);
    };
  }
  const draw = (): number => {
    let left = random();
    return Math.max(
      0,
      prevalence.findIndex((share) => (left -= share) < 0),
    );
  };
  // A read is the truth or a guess. Two reads are both true or independent, so each kappa is the chance of the first.
  const accuracy = Math.sqrt(own);
  return () => {
    const truth = draw();
    return () => (random() < accuracy ? truth : draw());
  };
}

export function simulateStudy(population: Population, patientCount: number, random: Random): GroupedRatings {
  const { raterCount, maxUnits = 1, missingShare = 0 } = population;
  const raters = Array.from({ length: raterCount }, (_, rater) => String(rater));
  const patients = Array.from({ length: patientCount }, () => {
    const nextUnit = unitSource(population, random);
    const units: Unit[] = [];
    for (let left = Math.floor(random() * maxUnits); left >= 0; left--) {
      const read = nextUnit();
      const unit: Unit = [];
      for (let rater = 0; rater < raterCount; rater++) {
        if (random() >= missingShare) unit.push({ rater, value: read() });
      }
      if (unit.length > 0) units.push(unit);
    }
    return units;
  });
  return { raters, patients: patients.filter((units) => units.length > 0) };
}
