import { AIR_HU, isPadding, type Timepoint } from '../imaging/volume';
import { NO_DATA } from './section';
import type { Window } from './windows';

export const COMPARISONS = ['fusion', 'subtraction', 'flicker'] as const;
export type Comparison = (typeof COMPARISONS)[number];
export const COMPARISON_LABELS: Record<Comparison, string> = {
  fusion: 'Fusion',
  subtraction: 'Subtraction',
  flicker: 'Flicker',
};

/** Blue stripes, which no tissue and no change looks like. */
const STRIPE_PX = 6;
const STRIPES = [
  [18, 30, 58],
  [30, 48, 90],
];

/**
 * RGBA from two sections of the same anatomy; striped where either has no data.
 * Fusion is green where the follow-up is denser and magenta where the baseline was. Subtraction is the
 * follow-up less the baseline, grey at zero, over the window's width. A timepoint shows that date alone.
 */
export function paintComparison(
  mode: Exclude<Comparison, 'flicker'> | Timepoint,
  { baseline, followup }: Record<Timepoint, Int16Array>,
  width: number,
  { widthHu, levelHu }: Window,
): Uint8ClampedArray<ArrayBuffer> {
  const rgba = new Uint8ClampedArray(4 * followup.length).fill(255);
  const gain = 255 / widthHu;
  for (let at = 0, out = 0; at < followup.length; at++, out += 4) {
    if (baseline[at] === NO_DATA || followup[at] === NO_DATA) {
      rgba.set(STRIPES[((((at % width) + ((at / width) | 0)) / STRIPE_PX) | 0) % 2], out);
      continue;
    }
    // Outside either scan circle there is nothing to compare, and its rim would look like a change.
    const isOutside = isPadding(baseline[at]) || isPadding(followup[at]);
    const before = 127.5 + gain * ((isOutside ? AIR_HU : baseline[at]) - levelHu);
    const after = 127.5 + gain * ((isOutside ? AIR_HU : followup[at]) - levelHu);
    const grey = mode === 'subtraction' ? 127.5 + after - before : mode === 'followup' ? after : before;
    rgba[out] = grey;
    rgba[out + 1] = mode === 'fusion' ? after : grey;
    rgba[out + 2] = grey;
  }
  return rgba;
}
