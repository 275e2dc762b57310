import { z } from 'zod';
import { TIMEPOINT_LABELS, type Timepoint } from '@/lib/domain/imaging/volume';
import type { Lexicon } from '@/lib/domain/lexicon/lexicon';
import type { Ask, Prompt, PromptImage } from '@/lib/domain/prompt';
import type { Report } from '../change-event';
import { askSynthesis, SYNTHESIS_PROMPT_VERSION } from './ask-synthesis';
import type { ZeroShotMode } from './zero-shot-modes';

/** The second stage is the synthesis, so its version counts too. */
export const ZERO_SHOT_PROMPT_VERSION = `1.${SYNTHESIS_PROMPT_VERSION}`;

const IMAGES =
  'The images are axial CT slices, evenly spaced from head to feet. The patient’s right is on the left of each image.';

const prompt = (task: string): Prompt<Report> => ({
  instructions: `${IMAGES} ${task} Give the side and site of each finding, and report only what the images show.`,
  reply: z.object({ findings: z.string().trim().min(1), impression: z.string().trim() }),
});

const SINGLE = prompt('Write the findings and the impression of this scan, as a radiologist would.');
const PAIRED = prompt(
  'They are of one patient on two dates: a baseline and a follow-up. Write the findings and the impression of a report on what is new, has resolved, has increased, has decreased or is unchanged.',
);

export async function askZeroShot(
  mode: ZeroShotMode,
  slices: Record<Timepoint, PromptImage[]>,
  ask: Ask,
  lexicon: Lexicon,
): Promise<Report> {
  if (mode === 'direct') {
    const dated = (timepoint: Timepoint): PromptImage[] =>
      slices[timepoint].map(({ caption, png }) => ({
        caption: `${TIMEPOINT_LABELS[timepoint]}. ${caption}`,
        png,
      }));
    return ask(PAIRED, { scans: 2 }, [...dated('baseline'), ...dated('followup')]);
  }
  const baseline = await ask(SINGLE, { scans: 1 }, slices.baseline);
  const followup = await ask(SINGLE, { scans: 1 }, slices.followup);
  return (await askSynthesis({ baseline, followup }, ask, lexicon)).report;
}
