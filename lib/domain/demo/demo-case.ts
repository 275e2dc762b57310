import type { Scan } from '@/lib/domain/imaging/scan';
import type { Vec3 } from '@/lib/domain/imaging/vector';
import type { Timepoint } from '@/lib/domain/imaging/volume';
import type { CaseText } from '@/lib/domain/study/case-text';
import { placeFinding, renderChest } from './render-chest';
import { effusion } from './stories/effusion';
import { infection } from './stories/infection';
import { progression } from './stories/progression';
import { response } from './stories/response';
import type { DemoFault, Finding, Story } from './story';

export type { DemoFault } from './story';

/** In the scan's own LPS coordinates. An effusion's diameter is its depth, and its centre lies half that deep. */
export interface LesionPlace {
  centreMm: Vec3;
  diameterMm: number;
}

export type DemoLesion = Pick<Finding, 'kind' | 'type' | 'side' | 'lobe'> &
  Record<Timepoint, LesionPlace | null>;

export interface DemoCase {
  label: string;
  baseline: Scan;
  followup: Scan;
  text: CaseText;
  lesions: DemoLesion[];
}

const STORIES = [progression, response, infection, effusion];
export const DEMO_CASE_COUNT = STORIES.length;

function storyAt(index: number): Story {
  const story = STORIES[index];
  if (!story)
    throw new RangeError(`There is no demo case ${index}: they run from 0 to ${DEMO_CASE_COUNT - 1}.`);
  return story;
}

export const demoCaseText = (index: number): CaseText => structuredClone(storyAt(index).text);

export const demoFault = (index: number): DemoFault | null => storyAt(index).fault;

/** The truth about a case, without the cost of drawing it. */
export function demoLesions(index: number): DemoLesion[] {
  const story = storyAt(index);
  return story.findings.map((finding) => ({
    kind: finding.kind,
    type: finding.type,
    side: finding.side,
    lobe: finding.lobe,
    baseline: placeFinding(story, 'baseline', finding),
    followup: placeFinding(story, 'followup', finding),
  }));
}

export function generateDemoScan(index: number, timepoint: Timepoint): Scan {
  const story = storyAt(index);
  const volume = renderChest(story, timepoint);
  return {
    volume,
    facts: {
      date: story.visits[timepoint].date,
      description: 'Synthetic chest CT',
      kernel: null,
      contrast: story.build.enhanced ? 'Simulated intravenous contrast' : null,
      sliceThicknessMm: volume.grid.spacingMm[2],
      resampled: false,
      lossy: false,
      missingSlices: [],
      warnings: [],
    },
  };
}

export function generateDemoCase(index: number): DemoCase {
  return {
    label: storyAt(index).label,
    baseline: generateDemoScan(index, 'baseline'),
    followup: generateDemoScan(index, 'followup'),
    text: demoCaseText(index),
    lesions: demoLesions(index),
  };
}
