import { useEffect } from 'react';
import { useDeltaMed, type DeltaMedState } from '@/lib/client/use-deltamed';
import { useRegistration } from '@/lib/client/use-registration';
import type { Assignment } from '@/lib/contracts/reading';
import { sliceBinning } from '@/lib/domain/deltamed/slice-binning';
import type { Volume } from '@/lib/domain/imaging/volume';
import type { ReadScan } from '@/lib/contracts/case-images';
import { openFrames } from '@/lib/viewer/loading/frames';
import type { Viewer } from '@/lib/viewer/viewer';
import type { Lesions } from '../viewer/lesions-context';
import { useNextCase } from '../viewer/use-next-case';
import { useIsShowing, useViewer } from '../viewer/use-viewer';
import { useLesions } from './use-lesions';
import type { LiveItem } from './use-live-items';

interface ReadingImages {
  viewer: Viewer | null;
  lesions: Lesions;
  model: DeltaMedState;
  /** Whether the pair's registration has arrived, which DeltaMed needs. */
  isRegistered: boolean;
}

/** Always of the case's own scan, whichever the reader has put on screen. */
async function volumeOf(
  scan: ReadScan,
  signal: AbortSignal,
  spacingMm: number,
  onProgress: (fraction: number) => void,
): Promise<Volume> {
  if (scan.facts.spacingUnknown || scan.facts.orientationUnknown)
    throw new Error('DeltaMed names sides and sizes, and the files of this case do not give them.');
  const frames = openFrames(scan);
  return frames.volume(signal, onProgress, sliceBinning(scan.grid, spacingMm)).finally(() => frames.close());
}

/** All of a read that has to do with its images. */
export function useReadingImages(assignment: Assignment, items: LiveItem[]): ReadingImages {
  const registration = useRegistration(assignment);
  // A difference report needs the two dates side by side, and a question of position three planes.
  const kinds = items.map(({ content }) => content.kind);
  const isSpatial = kinds.includes('spatialvqa') && !kinds.includes('report') && !kinds.includes('events');
  const viewer = useViewer(assignment, registration, isSpatial ? 'planes' : undefined);
  const lesions = useLesions(assignment, items, viewer);
  useNextCase(assignment.nextAssignmentId, useIsShowing(viewer));

  const model = useDeltaMed(assignment.id, async (onProgress, signal, spacingMm) => {
    const { scans } = assignment;
    if (!scans.baseline || !scans.followup || !registration) throw new Error('The pair is not ready yet.');
    const baseline = await volumeOf(scans.baseline, signal, spacingMm, (fraction) =>
      onProgress(fraction / 2),
    );
    const followup = await volumeOf(scans.followup, signal, spacingMm, (fraction) =>
      onProgress(0.5 + fraction / 2),
    );
    return { baseline, followup, registration };
  });
  useEffect(() => viewer?.setMarks({ model: model.result, modelEvent: null }), [viewer, model.result]);
  return { viewer, lesions, model, isRegistered: registration !== null };
}
