import type { Vec3 } from '@/lib/domain/imaging/vector';
import { checkSize } from '../limits';
import { Refusal, SetAside } from '../refusal';

/** The three spatial sizes. Further dimensions must hold one frame; some writers leave them at 0. */
export function volumeSize(dimensions: number[]): Vec3 {
  if (dimensions.length < 3) throw new SetAside('it is a flat image, not a volume');
  const size: Vec3 = [dimensions[0], dimensions[1], dimensions[2]];
  checkSize(size);
  const frames = dimensions.slice(3).reduce((product, count) => product * (count || 1), 1);
  if (frames !== 1) throw new Refusal(`it holds ${frames} volumes or channels; save each as its own file`);
  return size;
}
