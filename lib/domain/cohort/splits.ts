import { InputError } from '@/lib/domain/input-error';
import { seededRandom } from '@/lib/domain/random';

/** Whole numbers that sum to `total`, by largest remainder. */
function apportion(total: number, weights: number[]): number[] {
  const sum = weights.reduce((a, b) => a + b, 0);
  const exact = weights.map((weight) => (total * weight) / sum);
  const counts = exact.map(Math.floor);
  const spare = total - counts.reduce((a, b) => a + b, 0);
  const byRemainder = [...exact.keys()].sort((a, b) => (exact[b] % 1) - (exact[a] % 1));
  for (const index of byRemainder.slice(0, spare)) counts[index]++;
  return counts;
}

/**
 * Each patient's split. Shares are weights (0.8 and 0.2, or 80 and 20), and are met to within one patient.
 * The result depends on the set of patients, so store it: a larger cohort is dealt afresh.
 */
export function splitPatients(
  patientIds: Iterable<string>,
  shares: Record<string, number>,
  seed: number,
): Map<string, string> {
  const names = Object.keys(shares).sort();
  const weights = names.map((name) => shares[name]);
  if (!weights.every((weight) => Number.isFinite(weight) && weight >= 0) || !weights.some(Boolean)) {
    throw new InputError('The shares of the splits must be zero or more, and one must be above zero.');
  }
  const random = seededRandom(seed);
  const shuffled = [...new Set(patientIds)]
    .sort()
    .map((patient) => ({ patient, draw: random() }))
    .sort((a, b) => a.draw - b.draw);
  const places = apportion(shuffled.length, weights).flatMap((count, i) =>
    Array<string>(count).fill(names[i]),
  );
  return new Map(shuffled.map(({ patient }, i) => [patient, places[i]]));
}

/**
 * A split for each patient who has none. Patients in one of the `copies` share pixels, and so are one person:
 * they are dealt together, or join the split that one of them already has.
 */
export function dealSplits(
  splits: Map<string, string | null>,
  copies: string[][],
  shares: Record<string, number>,
  seed: number,
): Map<string, string> {
  const people = new Map<string, string[]>();
  const personOf = (patient: string): string[] => people.get(patient) ?? [patient];
  for (const ids of copies) {
    const person = [...new Set(ids.flatMap(personOf))].sort();
    for (const patient of person) people.set(patient, person);
  }
  const settled = (patient: string) =>
    personOf(patient)
      .map((id) => splits.get(id))
      .find(Boolean);
  const open = [...splits.keys()].filter((patient) => splits.get(patient) === null);
  const drawn = splitPatients(
    open.filter((patient) => !settled(patient)).map((patient) => personOf(patient)[0]),
    shares,
    seed,
  );
  return new Map(open.map((patient) => [patient, settled(patient) ?? drawn.get(personOf(patient)[0]) ?? '']));
}
