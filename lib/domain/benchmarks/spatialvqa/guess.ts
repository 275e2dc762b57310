import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import { askedBy } from './judge/asked';
import { organsOf } from './judge/contradictions';
import { withImplied } from './judge/same-place';
import { sidesOf, valuesOn, type Axis } from './places/keys';

export const BUILT_IN_GUESS_VERSION = '1';

const USUAL: Partial<Record<Axis, string>> = {
  level: 'lower',
  depth: 'posterior',
  across: 'lateral',
  centre: 'peripheral',
  course: 'distal',
  extent: 'diffuse',
};

/** The commonplace answer to a question, from its wording alone: what a model can score without looking. */
export function guessAnswer(question: string, lexicon: Lexicon): string {
  const asked = askedBy(question, lexicon);
  if (asked.isPolar) return /\bthere\b|\bany\b|\bcross/.test(asked.text) ? 'No.' : 'Yes.';
  const findings = valuesOn(asked.named, 'finding');
  const [organ] = [
    ...organsOf(withImplied(asked.named, lexicon), lexicon),
    ...findings.flatMap((name) => lexicon.data.findings[name]?.usuallyIn ?? []),
  ];
  const isSpread =
    /\b(?:are|were)\b/.test(asked.text) ||
    findings.some((name) => /emphysema|mosaic|bronchiectasis/.test(name));
  const [named] = asked.axes.includes('side') && !asked.axes.includes('lobe') ? [] : sidesOf(asked.premise);
  const side = named ?? (isSpread && !asked.compares ? null : 'right');
  const [axis] = asked.axes;
  if (axis === 'depth' && organ === 'mediastinum') return 'Anterior.';
  const usual = USUAL[axis];
  if (usual) return `${usual[0].toUpperCase()}${usual.slice(1)}.`;
  if (axis === 'lobe') return side ? `In the ${side} lower lobe.` : 'In both lower lobes.';
  if (axis || organ === 'pleura') return side ? `On the ${side}.` : 'On both sides.';
  if (organ && organ !== 'lung') return `In the ${organ}.`;
  return side ? `In the ${side} lung.` : 'In both lungs.';
}
