import { pathParts } from '@/lib/domain/cohort/scan-names';
import { groupBy } from '@/lib/domain/group-by';
import { centreMm, type Grid } from '@/lib/domain/imaging/grid';
import { placeGrid } from '@/lib/domain/imaging/reorient';
import type { Volume } from '@/lib/domain/imaging/volume';
import { InputError } from '@/lib/domain/input-error';
import { isCropOf, shareCovered, signsOfMisfit } from '@/lib/domain/masks/fit';
import type { MaskSet, Structure } from '@/lib/domain/masks/mask-set';
import { regrid, sameGrid } from '@/lib/domain/masks/regrid';
import { union } from '@/lib/domain/masks/set-operations';
import { inputError, Refusal, SetAside } from '../scans/refusal';
import { MOST_LABELS, tidyName, type DrawnMasks } from './drawn-masks';
import type { MaskFile } from './find-masks';
import { looksLikeScan, readLabelMap } from './read-label-map';
import { readSeg, type SegReferences } from './read-seg';

/** The scan that masks are laid on. */
export interface MaskTarget {
  volume: Volume;
  /** Every UID that its series has been known by. None for a scan that did not come as DICOM. */
  seriesUids: string[];
  frameOfReferenceUid: string | null;
}

export interface LoadedMasks {
  masks: MaskSet;
  warnings: string[];
}

const AROUND_NAME = /^(mask|seg|label)s?[-_. ]|((^|[-_. ])(mask|seg|segmentation|label)s?)+$/gi;
const LESION_OF_NO_ORGAN = /^(lesion|tumou?r|mass|cyst|neoplasm)s?[\s_-]*\d*$/i;

/** "liver_mask.nii.gz" holds the liver. */
export const structureNamedBy = (path: string): string | null =>
  tidyName((pathParts(path).at(-1) ?? '').replace(AROUND_NAME, '')) || null;

function checkReferences({ seriesUids, frameOfReferenceUid }: SegReferences, target: MaskTarget): void {
  if (seriesUids.some((uid) => target.seriesUids.includes(uid))) return;
  if (frameOfReferenceUid && target.frameOfReferenceUid && frameOfReferenceUid !== target.frameOfReferenceUid)
    throw new Refusal(
      'it was drawn on another scan: neither its series nor its frame of reference is this one’s',
    );
}

const describe = (grid: Grid): string =>
  `${grid.size.join('×')} voxels around ${centreMm(grid).map(Math.round).join(', ')} mm`;

/** Whether the file is on the scan's own grid. One that is not must lie where the scan does. */
function checkPlace(drawn: DrawnMasks, scan: Grid): boolean {
  const own = drawn.grid && placeGrid(drawn.grid).grid;
  if (own && sameGrid(own, scan)) return true;
  if (!drawn.isPlaced)
    throw new Refusal('its header gives no voxel size or orientation, so it cannot be matched to the scan');
  const share = shareCovered(
    drawn.structures.flatMap(({ pieces }) => pieces),
    scan,
  );
  // Equal grids at different places are two scans of one protocol, or a header that lost its origin.
  const isMoved = own?.size.every(
    (count, a) => count === scan.size[a] && Math.abs(own.spacingMm[a] - scan.spacingMm[a]) < 1e-3,
  );
  const fits = own && isMoved ? isCropOf(scan, own) : share >= 0.95 || (own !== null && isCropOf(scan, own));
  if (fits) return false;
  const where = own ? ` It is ${describe(own)}; the scan is ${describe(scan)}.` : '';
  const cause =
    isMoved && share >= 0.95
      ? 'it has the scan’s size, but lies elsewhere'
      : `${Math.round(100 * (1 - share))}% of what it marks lies outside the scan`;
  throw new Refusal(`it does not fit the scan: ${cause}.${where}`.replace(/\.$/, ''));
}

/**
 * One scan's masks, on its grid. `nameOf` says what structure a file's name stands for. Scans among the files are
 * passed over; any other file that cannot be used refuses the whole set, since a missing label changes answers.
 */
export async function loadMasks(
  files: MaskFile[],
  target: MaskTarget,
  nameOf = structureNamedBy,
): Promise<LoadedMasks> {
  const { grid } = target.volume;
  const placed: (Structure & { path: string })[] = [];
  const warnings = new Set<string>();
  let [isOnOwnGrid, passedOver] = [true, null as InputError | null];
  let maskCount = 0;
  // Damage shows again when the file is read.
  for (const file of files)
    if (maskCount < 2 && !(file.format === 'volume' && (await looksLikeScan(file.source).catch(() => false))))
      maskCount++;
  for (const file of files) {
    try {
      if (file.format === 'seg') checkReferences(file.references, target);
      const drawn =
        file.format === 'seg'
          ? await readSeg(file.file, grid)
          : await readLabelMap(file.source, {
              fileName: nameOf(file.path),
              isOneOfMany: maskCount > 1,
              table: file.table,
            });
      const isReferenced =
        file.format === 'seg' && file.references.seriesUids.some((uid) => target.seriesUids.includes(uid));
      if (!checkPlace(drawn, grid) && !isReferenced) isOnOwnGrid = false;
      for (const { name, pieces } of drawn.structures) {
        const runs = union(
          pieces.map((piece) => regrid(piece.runs, piece.grid, grid)),
          grid,
        );
        if (runs.length === 0 && pieces.some((piece) => piece.runs.length > 0))
          warnings.add(`${name} lies outside the scan, or between its voxels, and is left out.`);
        else placed.push({ name, runs, path: file.path });
      }
      for (const warning of drawn.warnings) warnings.add(warning);
    } catch (error) {
      if (!(error instanceof SetAside)) throw inputError(file.path, error);
      passedOver = inputError(file.path, error);
    }
  }

  const structures = [...groupBy(placed, ({ name }) => name)].map(([name, namesakes]) => {
    const paths = [...new Set(namesakes.filter(({ runs }) => runs.length > 0).map(({ path }) => path))];
    if (paths.length > 1)
      throw new InputError(
        `${paths[0]} and ${paths[1]} both hold ${name}. Give one set of masks for a scan.`,
      );
    return {
      name,
      runs: union(
        namesakes.map(({ runs }) => runs),
        grid,
      ),
    };
  });
  const source = files.length === 1 ? files[0].path : `${files[0].path} and the files with it`;
  if (structures.length === 0)
    throw passedOver ?? new InputError(`${source}: nothing is marked or named within the scan.`);
  if (structures.length > MOST_LABELS)
    throw new InputError(`${source}: a scan may have at most ${MOST_LABELS} structures.`);

  for (const { name } of structures.filter((structure) => LESION_OF_NO_ORGAN.test(structure.name)))
    warnings.add(
      `"${name}" names no organ, as "liver_tumor" does. It is measured, but is not counted among the lesions.`,
    );

  const masks = { grid, structures };
  const signs = signsOfMisfit(masks, target.volume);
  const grave = signs.find(({ isGrave }) => isGrave);
  if (grave && !isOnOwnGrid) throw new InputError(`${source}: it does not fit the scan. ${grave.sentence}`);
  if (!isOnOwnGrid)
    warnings.add(
      'The masks are on another grid than the scan, and were matched to it by their place in the patient.',
    );
  return { masks, warnings: [...signs.map(({ sentence }) => sentence), ...warnings] };
}
