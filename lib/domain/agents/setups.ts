import { TOOLS_OF_MODE } from '@/lib/domain/benchmarks/tumorvqa/tools/definitions';
import type { ToolName } from '@/lib/domain/benchmarks/tumorvqa/tools/trace';
import type { MaskKind } from '@/lib/domain/masks/mask-set';

export const SETUP_NAMES = [
  'oracle',
  'predicted',
  'vision',
  'noMeasuring',
  'measurementsOnly',
  'slice',
  'frames',
  'questionOnly',
] as const;
export type SetupName = (typeof SETUP_NAMES)[number];

/** What a model gets besides the question. */
export interface Setup {
  label: string;
  summary: string;
  tools: ToolName[];
  /** Null where it needs none. */
  masks: MaskKind | null;
  needsImages: boolean;
  /** Noise would change what it is told. */
  hasFigures: boolean;
}

const direct = { tools: [], masks: null, needsImages: false, hasFigures: false };
const measuring = { masks: 'reference', needsImages: false, hasFigures: true } as const;

export const SETUPS: Record<SetupName, Setup> = {
  oracle: {
    ...measuring,
    label: 'Agent, reference masks',
    summary: 'It finds and measures structures in the reference masks, and looks up rules.',
    tools: TOOLS_OF_MODE.oracle,
  },
  predicted: {
    ...measuring,
    label: 'Agent, predicted masks',
    summary: 'It finds and measures structures in a segmentation model’s masks, and looks up rules.',
    tools: TOOLS_OF_MODE.predicted,
    masks: 'predicted',
  },
  vision: {
    label: 'Agent, organ crops',
    summary: 'It looks at slices cut to an organ, and looks up rules. It cannot measure.',
    tools: TOOLS_OF_MODE.vision,
    masks: 'reference',
    needsImages: true,
    hasFigures: false,
  },
  noMeasuring: {
    ...measuring,
    label: 'Agent, no measuring tool',
    summary: 'It finds structures in the reference masks and looks up rules, but cannot measure.',
    tools: TOOLS_OF_MODE.oracle.filter((tool) => tool !== 'measure'),
  },
  measurementsOnly: {
    ...measuring,
    label: 'Direct, measurements only',
    summary: 'It is given all that the reference masks measure, with no image and no tool.',
    tools: [],
  },
  slice: {
    ...direct,
    label: 'Direct, one slice',
    summary: 'It is shown the axial slice where the question’s organ is widest, or else the middle one.',
    needsImages: true,
  },
  frames: {
    ...direct,
    label: 'Direct, frame sequence',
    summary: 'It is shown evenly spaced axial slices of the whole scan.',
    needsImages: true,
  },
  questionOnly: {
    ...direct,
    label: 'Direct, question only',
    summary: 'It is told nothing of the scan, which shows what can be guessed.',
  },
};

/** The middles of `count` equal parts of a scan, from the head down. */
export function framesOf(sliceCount: number, count: number): number[] {
  const taken = Math.min(count, sliceCount);
  return Array.from({ length: taken }, (_, at) => Math.floor(((taken - at - 0.5) * sliceCount) / taken));
}
