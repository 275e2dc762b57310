import { describe } from '@/lib/domain/lexicon/describe';
import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import { isPlural, withOneEffusion } from '../reading/wording';
import { mayBeSame } from '../same-lesion';
import type { Inventory, Mention } from './inventory';

function onSide(mention: Mention, side: 'left' | 'right', lexicon: Lexicon): Mention {
  const text = withOneEffusion(
    mention.text
      .replace(/\bbi(?=bas|apic)|\bbilateral /, `${side} `)
      .replace(/\bboth ((?:\w+ ){0,3}?\w+?)s\b/, `the ${side} $1`),
  );
  // A grade holds for both sides, and a size for only one.
  const sizesMm = { baseline: null, followup: null };
  return {
    ...mention,
    text,
    description: describe(text, lexicon),
    isPlural: isPlural(text, lexicon),
    sizesMm,
  };
}

/** Splits "bilateral effusions" in two where the other report speaks of one side, since the sides may differ in course. */
export function splitSides(own: Inventory, other: Inventory, lexicon: Lexicon): Inventory {
  const oneSided = [...other.present, ...other.absent].filter(
    ({ description: { side } }) => side === 'left' || side === 'right',
  );
  const present = own.present.flatMap((mention) => {
    const isNeeded =
      mention.description.side === 'bilateral' &&
      oneSided.some(({ description }) => mayBeSame(description, mention.description, lexicon)) &&
      !other.present.some(
        ({ description }) =>
          description.side === 'bilateral' && mayBeSame(description, mention.description, lexicon),
      );
    const halves = isNeeded ? [onSide(mention, 'right', lexicon), onSide(mention, 'left', lexicon)] : [];
    return halves[0]?.description.side === 'right' ? halves : mention;
  });
  return { ...own, present };
}
