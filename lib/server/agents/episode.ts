import type { AgentOptions } from '@/lib/contracts/agents';
import { measurementSheet } from '@/lib/domain/agents/measurement-sheet';
import { framesOf, SETUPS } from '@/lib/domain/agents/setups';
import { askedText } from '@/lib/domain/benchmarks/tumorvqa/prompt';
import { cropOf } from '@/lib/domain/benchmarks/tumorvqa/tools/crops';
import type { ToolScene } from '@/lib/domain/benchmarks/tumorvqa/tools/tools';
import { TIMEPOINTS, type Timepoint } from '@/lib/domain/imaging/volume';
import { InputError } from '@/lib/domain/input-error';
import type { MaskKind } from '@/lib/domain/masks/mask-set';
import type { PromptImage } from '@/lib/domain/prompt';
import { toolScene } from '../tumorvqa/scene';
import { observe, picturesOf, scanOf, type Sight } from './observe';
import type { Episode } from './react-loop';
import type { ReleasedQuestion } from './released-questions';

/** Throws an InputError where the question's scan lacks such masks. */
export async function sceneFor(
  { app, caseId, signal }: Sight,
  { imageId, content: { timepoint } }: ReleasedQuestion,
  masks: MaskKind,
  { noisePercent, seed }: Pick<AgentOptions, 'noisePercent' | 'seed'>,
): Promise<ToolScene> {
  const scene = await toolScene(app, caseId, timepoint, masks, signal);
  if (!scene?.measurements[timepoint]) throw new InputError(`The scan has no ${masks} masks.`);
  return { ...scene, imageId, noise: noisePercent > 0 ? { seed, relativeSd: noisePercent / 100 } : null };
}

const asksOfChange = ({ content }: ReleasedQuestion): boolean => content.level === 'change';

async function imagesFor(
  sight: Sight,
  question: ReleasedQuestion,
  { setup, frames }: AgentOptions,
): Promise<PromptImage[]> {
  const { app, caseId, signal } = sight;
  const { timepoint: own } = question.content;
  const scene = setup === 'slice' ? await toolScene(app, caseId, own, 'reference', signal) : null;
  const images: PromptImage[] = [];
  for (const timepoint of asksOfChange(question) ? TIMEPOINTS : [own]) {
    const { sliceCount = 0 } = (await scanOf(sight, timepoint)) ?? {};
    const measured = scene?.measurements[timepoint];
    const widest = measured && cropOf(measured, question.detail.organs.slice(0, 2).join('_'))?.slice;
    const slices =
      typeof widest === 'number' ? [widest] : framesOf(sliceCount, setup === 'slice' ? 1 : frames);
    const pictures = await picturesOf(
      sight,
      timepoint,
      slices.map((slice) => ({ slice })),
    );
    images.push(
      ...pictures.map((png, at) => ({
        png,
        caption: captionOf(question, timepoint, slices[at], sliceCount),
      })),
    );
  }
  return images;
}

const captionOf = (
  question: ReleasedQuestion,
  timepoint: Timepoint,
  slice: number,
  sliceCount: number,
): string =>
  `${asksOfChange(question) ? `The ${timepoint} scan, axial` : 'Axial'} slice ${slice + 1} of ${sliceCount} from the feet, with the patient’s right on the left:`;

/** All that a model is given for one question. It holds neither the answer nor the reference trace. */
export async function episodeFor(
  sight: Sight,
  question: ReleasedQuestion,
  options: AgentOptions,
): Promise<Episode> {
  const { setup, form, calling, maxSteps } = options;
  const { masks, tools, needsImages } = SETUPS[setup];
  const scene = masks && (await sceneFor(sight, question, masks, options));
  const facts = Object.entries(setup === 'questionOnly' ? {} : question.detail.scan).map(
    ([name, value]) => `${name}: ${value}`,
  );
  const parts = [
    facts.length > 0 && `About the scan: ${facts.join('; ')}.`,
    scene && setup === 'measurementsOnly' && `Measurements:\n${measurementSheet(scene)}`,
    askedText(question.content, form),
  ];
  return {
    question: parts.filter(Boolean).join('\n\n'),
    images: needsImages && tools.length === 0 ? await imagesFor(sight, question, options) : [],
    tools,
    calling,
    maxSteps,
    observe: async (tool, given) =>
      scene ? observe(sight, scene, tool, given) : { result: { error: 'There are no tools.' } },
  };
}
