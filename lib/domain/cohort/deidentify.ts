import type { ScanFacts } from '../imaging/scan';
import { findIdentifiers } from './identifiers';

const REMOVED = '[removed]';
/** A shorter id, such as 3, would also match the 3 of "Chest 3.0". */
const SHORTEST_ID = 4;

function scrub(text: string | null, { patientId, patientName }: Person): string | null {
  if (text === null) return null;
  const rest = patientId && patientId.length >= SHORTEST_ID ? text.replaceAll(patientId, REMOVED) : text;
  // Scanners join words with underscores, which the search for prose would take for letters.
  return findIdentifiers(rest.replaceAll('_', ' '), patientName ? [patientName] : []).reduceRight(
    (kept, { start, end }) => kept.slice(0, start) + REMOVED + kept.slice(end),
    rest,
  );
}

interface Person {
  patientId: string | null;
  patientName: string | null;
}

/** Staff type a series' description and contrast agent by hand, and readers see both. */
export const withoutIdentifiers = (facts: ScanFacts, person: Person): ScanFacts => ({
  ...facts,
  description: scrub(facts.description, person),
  contrast: scrub(facts.contrast, person),
});
