import { coefficientsFor, valueOf } from './coefficients';
import { confidenceInterval, MIN_PATIENTS_FOR_INTERVAL } from './interval';
import { jackknifeErrors } from './jackknife';
import type { Agreement, AgreementOptions, RatingRow, Statistic } from './statistic';
import { Tally } from './tally';
import { groupRatings } from './units';

/**
 * Every statistic that applies, with intervals that keep each patient's units together.
 * Throws an InputError for a value off the scale, a repeated read, or a unit under two patients.
 */
export function agreement(rows: readonly RatingRow[], options: AgreementOptions): Agreement {
  const { raterCount, patients } = groupRatings(rows, options.categories);
  const total = new Tally(options.categories.length);
  let n = 0;
  let patientCount = 0;
  for (const units of patients) {
    for (const unit of units) total.add(unit, 1);
    const compared = units.filter((unit) => unit.length > 1).length;
    n += compared;
    if (compared > 0) patientCount++;
  }

  const coefficients = coefficientsFor(options, raterCount);
  const errors =
    patientCount >= MIN_PATIENTS_FOR_INTERVAL ? jackknifeErrors(coefficients, total, patients) : null;

  const statistics = coefficients.map((coefficient, at): Statistic => {
    if (n === 0) return { estimate: null, reason: 'Nothing has been rated by two readers.' };
    const estimate = valueOf(coefficient.disagreement(total));
    if (estimate === null) {
      return { estimate, reason: 'All ratings are the same, so agreement cannot be told from chance.' };
    }
    if (errors === null) {
      const note = `An interval needs ${MIN_PATIENTS_FOR_INTERVAL} patients with two or more reads, and this has ${patientCount}.`;
      return { estimate, ci: null, n, note };
    }
    return { estimate, ci: confidenceInterval(coefficient, total, errors[at], patientCount), n };
  });
  return Object.fromEntries(coefficients.map(({ name }, at) => [name, statistics[at]])) as Agreement;
}
