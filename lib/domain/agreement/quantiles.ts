/** Stirling's series, after stepping up to where it is exact to double precision. */
function logGamma(value: number): number {
  let x = value;
  let steps = 1;
  for (; x < 15; x++) steps *= x;
  const series = 1 / (12 * x) - 1 / (360 * x ** 3) + 1 / (1260 * x ** 5) - 1 / (1680 * x ** 7);
  return (x - 0.5) * Math.log(x) - x + 0.5 * Math.log(2 * Math.PI) + series - Math.log(steps);
}

/** The regularised incomplete beta function, from its continued fraction by Lentz's method. */
function betaCdf(x: number, a: number, b: number): number {
  if (x <= 0 || x >= 1) return Number(x >= 1);
  if (x > (a + 1) / (a + b + 2) + 1e-12) return 1 - betaCdf(1 - x, b, a);
  let [fraction, c, d] = [1, 1, 0];
  for (let step = 1, change = 0; Math.abs(change - 1) > 1e-14 && step < 1e5; step++) {
    const m = Math.floor(step / 2);
    const term = ((step % 2 ? -(a + m) * (a + b + m) : m * (b - m)) * x) / ((a + step - 1) * (a + step));
    d = 1 / (1 + term * d || 1e-300);
    c = 1 + term / c || 1e-300;
    change = c * d;
    fraction *= change;
  }
  const logBeta = logGamma(a) + logGamma(b) - logGamma(a + b);
  return Math.exp(a * Math.log(x) + b * Math.log1p(-x) - logBeta) / (a * fraction);
}

/** The shapes need not be whole, since clustering makes sample sizes fractional. */
export function betaQuantile(probability: number, a: number, b: number): number {
  let [low, high] = [0, 1];
  for (let step = 0; step < 52; step++) {
    const middle = (low + high) / 2;
    if (betaCdf(middle, a, b) < probability) low = middle;
    else high = middle;
  }
  return (low + high) / 2;
}

export function fQuantile(probability: number, numeratorDegrees: number, denominatorDegrees: number): number {
  const rest = betaQuantile(1 - probability, denominatorDegrees / 2, numeratorDegrees / 2);
  return (denominatorDegrees * (1 - rest)) / (numeratorDegrees * rest);
}

const studentQuantiles = new Map<number, number>();

/** Student's 97.5% point. */
export function studentQuantile(degrees: number): number {
  const quantile = studentQuantiles.get(degrees) ?? Math.sqrt(fQuantile(0.95, 1, degrees));
  studentQuantiles.set(degrees, quantile);
  return quantile;
}
