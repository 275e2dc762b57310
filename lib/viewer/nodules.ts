import type { Vec3 } from '@/lib/domain/imaging/vector';
import type { Nodule } from '@/lib/domain/measurement/nodule/segment';
import type { LabelMap } from '@/lib/domain/viewing/label-map';
import type { Frames } from './loading/frames';

const keyOf = (frames: Frames, seedMm: Vec3): string => `${frames.scan.framesUrl}@${seedMm.join()}`;

/** A response holds a nodule's seed and not its mask, which the same method draws again from the same voxels. */
export class Nodules {
  private readonly found = new Map<string, Nodule | null>();

  constructor(private readonly redraw: () => void) {}

  async segment(frames: Frames, seedMm: Vec3): Promise<Nodule> {
    const [{ cropAround }, { segmentNodule }] = await Promise.all([
      import('@/lib/domain/measurement/nodule/crop'),
      import('@/lib/domain/measurement/nodule/segment'),
    ]);
    const { grid, facts } = frames.scan;
    const crop = await cropAround(grid, seedMm, facts.missingSlices, (k) => frames.load(k)).catch(
      (cause: unknown) => {
        throw new Error('A slice could not be loaded. Check the connection, and try again.', { cause });
      },
    );
    const nodule = segmentNodule(crop, seedMm);
    this.found.set(keyOf(frames, seedMm), nodule);
    return nodule;
  }

  /** Null until it has been drawn again, and if another method measured it. */
  maskOf(frames: Frames, { seedMm, method }: Nodule['figure']): LabelMap | null {
    const key = keyOf(frames, seedMm);
    if (!this.found.has(key)) {
      this.found.set(key, null);
      // Without its outline, the nodule still has its ring and its figures.
      this.segment(frames, seedMm).then(this.redraw, () => {});
    }
    const nodule = this.found.get(key);
    return nodule?.figure.method === method ? nodule.mask : null;
  }
}
