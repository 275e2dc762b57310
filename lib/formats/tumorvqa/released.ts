import type { ReleasedCase } from '@/lib/contracts/release-format';
import type { Timepoint } from '@/lib/domain/imaging/volume';
import type { ItemContent, ItemDetail } from '@/lib/domain/study/item';
import { imageIdOf } from './fields';
import type { QuestionToWrite } from './write-questions';

/** AbdomenAtlas calls every volume ct.nii.gz, and its patient's id is then the image's. */
function imageAt({ volumes, patient }: ReleasedCase, timepoint: Timepoint): string {
  const name = volumes[timepoint]?.name;
  return name ? (imageIdOf(name) ?? (volumes.baseline ? `${patient}/${name}` : patient)) : patient;
}

/** A case's item with the names that files give its scans. Null for an item of another kind. */
export function questionIn(
  of: ReleasedCase,
  { content, answer, detail }: { content: ItemContent; answer: string | null; detail?: ItemDetail | null },
): QuestionToWrite | null {
  if (content.kind !== 'tumorvqa' || detail?.kind !== 'tumorvqa') return null;
  const baselineImageId = of.volumes.baseline && imageAt(of, 'baseline');
  return { imageId: imageAt(of, content.timepoint), baselineImageId, content, answer, detail };
}
