/** Platt's scaling of a score's log-odds. */
export interface Scaling {
  slope: number;
  intercept: number;
}

/** Turns the network's scores into the chance that an event is right. */
export interface Calibration {
  change: Scaling;
  stable: Scaling;
  /** A less likely event is not reported. */
  leastConfidence: number;
}

export interface Outcome {
  score: number;
  right: boolean;
}

const IDENTITY: Scaling = { slope: 1, intercept: 0 };
/** For a model that has not been calibrated: its confidence is its score. */
export const UNCALIBRATED: Calibration = { change: IDENTITY, stable: IDENTITY, leastConfidence: 0.4 };

const SUREST = 1e-4;
const NEWTON_STEPS = 50;
const RIDGE = 1e-6;

function logOdds(score: number): number {
  const bounded = Math.min(Math.max(score, SUREST), 1 - SUREST);
  return Math.log(bounded / (1 - bounded));
}

export const scaled = ({ slope, intercept }: Scaling, score: number): number =>
  1 / (1 + Math.exp(-slope * logOdds(score) - intercept));

/** Logistic regression on Platt's softened targets, which keep the fit finite when no event is wrong. */
export function fitScaling(outcomes: Outcome[]): Scaling {
  const rightCount = outcomes.filter(({ right }) => right).length;
  const [high, low] = [(rightCount + 1) / (rightCount + 2), 1 / (outcomes.length - rightCount + 2)];
  const fit = { slope: 0, intercept: 0 };
  for (let step = 0; step < NEWTON_STEPS; step++) {
    let [bySlope, byIntercept, xx, x1, ones] = [0, 0, RIDGE, 0, RIDGE];
    for (const { score, right } of outcomes) {
      const [x, chance] = [logOdds(score), scaled(fit, score)];
      const [error, weight] = [chance - (right ? high : low), chance * (1 - chance)];
      bySlope += error * x;
      byIntercept += error;
      xx += weight * x * x;
      x1 += weight * x;
      ones += weight;
    }
    const determinant = xx * ones - x1 * x1;
    fit.slope -= (ones * bySlope - x1 * byIntercept) / determinant;
    fit.intercept -= (xx * byIntercept - x1 * bySlope) / determinant;
  }
  return fit;
}
