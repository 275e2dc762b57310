import { valueOf, type Coefficient } from './coefficients';
import { Tally } from './tally';
import type { Unit } from './units';

/** Each coefficient's standard error, leaving out one patient at a time. Null if it hangs on one patient. */
export function jackknifeErrors(
  coefficients: Coefficient[],
  total: Tally,
  patients: Unit[][],
): (number | null)[] {
  const rest = new Tally(total.categoryCount);
  const spreads = coefficients.map(() => ({ mean: 0, squares: 0 }));
  patients.forEach((units, done) => {
    rest.copyFrom(total);
    for (const unit of units) rest.add(unit, -1);
    // Welford's update, because the values differ only in their last digits.
    spreads.forEach((spread, at) => {
      const value = valueOf(coefficients[at].disagreement(rest)) ?? NaN;
      const step = value - spread.mean;
      spread.mean += step / (done + 1);
      spread.squares += step * (value - spread.mean);
    });
  });
  return spreads.map(({ squares }) =>
    Number.isNaN(squares) ? null : Math.sqrt(squares * (1 - 1 / patients.length)),
  );
}
