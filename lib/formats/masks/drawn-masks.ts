import type { Grid } from '@/lib/domain/imaging/grid';
import type { Piece } from '@/lib/domain/masks/fit';

/** What one file holds, not yet laid on a scan. */
export interface DrawnMasks {
  structures: { name: string; pieces: Piece[] }[];
  /** Null where the file is no single regular grid. */
  grid: Grid | null;
  /** False where the header gives no voxel size or no orientation. */
  isPlaced: boolean;
  warnings: string[];
}

/** More are a picture's grey levels, and no labels. */
export const MOST_LABELS = 1000;

/** A structure's name as it is shown and stored. */
export const tidyName = (name: string): string =>
  name
    .toWellFormed()
    .replace(/[\p{Cc}\s]+/gu, ' ')
    .trim()
    .slice(0, 80)
    .toWellFormed();
