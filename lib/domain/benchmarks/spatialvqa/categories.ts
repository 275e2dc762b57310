import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import { marksIn, spelledOut } from './places/marks';
import { DIRECTIONS } from './places/vocabulary';
import { SPATIAL_CATEGORIES, type SpatialCategory } from './question';

/** For each category, the keys that tell it, and the words that do. */
const SIGNS: Record<SpatialCategory, [keys: RegExp, words: RegExp]> = {
  'Laterality & Bilateral Symmetry': [
    /^(?:side:(?!midline)|usualSide|spread)/,
    /\b(?:which side|laterality|a?symmetr)/i,
  ],
  'Longitudinal (Vertical) Position': [/^(?:lobe|level|vertebra|rib):/, /\b(?:vertical|craniocaudal)/i],
  'Anterior-Posterior (Depth) Relations': [
    /^depth:|^site:(?:retrosternal|prevascular)/,
    /\b(?:anteroposterior|superficial|dependent)/i,
  ],
  'Medial-Lateral Orientation (Centricity)': [
    /^(?:across|centre):|^side:midline|^site:hilum/,
    /\b(?:paramediastinal|paravertebral)/i,
  ],
  'Adjacency & Containment': [
    /^relation:(?:beside|around|between|relative)|^segment:|^site:(?:subpleural|perifissural|peri|para)/,
    /\b(?:within|inside|contain|lumen|wall of)/i,
  ],
  'Spatial Extent & Boundaries': [
    /^relation:(?:into|across)|^extent:/,
    /\b(?:confined|exten[dt]|limited to|boundar)/i,
  ],
};

/** The categories that a question and its answer touch. A thing that is only said to be in an organ is contained. */
export function categoriesOf(question: string, answer: string, lexicon: Lexicon): SpatialCategory[] {
  const keysIn = (text: string): string[] =>
    marksIn(spelledOut(text), lexicon).flatMap((mark) => {
      if (mark.role === 'relation') return DIRECTIONS[mark.relation] ?? `relation:${mark.relation}`;
      return mark.role === 'keys' ? mark.keys : [];
    });
  const answered = keysIn(answer);
  const keys = [...keysIn(question), ...answered];
  const found = SPATIAL_CATEGORIES.filter(
    (name) => keys.some((key) => SIGNS[name][0].test(key)) || SIGNS[name][1].test(`${question} ${answer}`),
  );
  const isContained = found.length === 0 && answered.some((key) => key.startsWith('site:'));
  return isContained && /\b(?:where|which|locat)/i.test(question) ? ['Adjacency & Containment'] : found;
}
