import type { Stemmer } from './rouge';
import { splitAtSpaces } from './white-space';
import type { WordNet } from './wordnet';

const RECALL_WEIGHT = 0.9;
const PENALTY_POWER = 3;
const MOST_PENALTY = 0.5;

/**
 * As NLTK's `meteor_score` on words split at spaces. NLTK aligns from the end of each text, and looks synonyms up
 * by a word's stem, so this does too.
 */
export function meteor(reference: string, prediction: string, stem: Stemmer, wordNet: WordNet): number {
  const [wanted, given] = [reference, prediction].map((text) => splitAtSpaces(text.toLowerCase()));
  /** For each predicted word, the place of the reference's word that it is aligned with. */
  const aligned = new Int32Array(given.length).fill(-1);
  const isTaken = new Uint8Array(wanted.length);
  let matches = 0;

  function align(targets: string[], fits: (at: number) => (target: string) => boolean): void {
    for (let at = given.length - 1; at >= 0 && matches < wanted.length; at--) {
      if (aligned[at] >= 0) continue;
      const isFit = fits(at);
      aligned[at] = targets.findLastIndex((target, place) => !isTaken[place] && isFit(target));
      if (aligned[at] < 0) continue;
      isTaken[aligned[at]] = 1;
      matches++;
    }
  }

  const [wantedStems, givenStems] = [wanted.map(stem), given.map(stem)];
  align(wanted, (at) => (word) => word === given[at]);
  align(wantedStems, (at) => (word) => word === givenStems[at]);
  align(wantedStems, (at) => {
    const synonyms = wordNet.synonymsOf(givenStems[at]);
    return (word) => synonyms.has(word);
  });
  if (matches === 0) return 0;

  const chunks = aligned.filter(
    (place, at) => place === 0 || (place > 0 && aligned[at - 1] !== place - 1),
  ).length;
  const mean = matches / (RECALL_WEIGHT * wanted.length + (1 - RECALL_WEIGHT) * given.length);
  return (1 - MOST_PENALTY * (chunks / matches) ** PENALTY_POWER) * mean;
}
