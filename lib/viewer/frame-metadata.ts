import type { ReadScan } from '@/lib/contracts/case-images';
import { frameUrl } from '@/lib/contracts/dicomweb';
import { indexToPatient, type Grid } from '@/lib/domain/imaging/grid';

const SCHEME = 'wadors:';

/** The scans on show, by their frames' address. */
export const shownGrids = new Map<string, Grid>();

export const imageIdOf = (scan: ReadScan, k: number): string =>
  SCHEME + (scan.framesUrl.endsWith('/frames') ? `${scan.framesUrl}/${k + 1}` : frameUrl(scan, k));

function planeOf(grid: Grid, k: number, framesUrl: string): object {
  const { size, spacingMm, axes } = grid;
  return {
    // Each scan has its own, so that a length drawn on one never shows on the other.
    frameOfReferenceUID: framesUrl,
    columns: size[0],
    rows: size[1],
    rowCosines: axes[0],
    columnCosines: axes[1],
    imageOrientationPatient: [...axes[0], ...axes[1]],
    imagePositionPatient: indexToPatient(grid, [0, 0, k]),
    // DICOM gives the distance between rows first.
    pixelSpacing: [spacingMm[1], spacingMm[0]],
    rowPixelSpacing: spacingMm[1],
    columnPixelSpacing: spacingMm[0],
    sliceThickness: spacingMm[2],
  };
}

/** Answers Cornerstone's questions from the grid. Every stored frame is signed 16-bit HU. */
export function frameMetadata(module: string, imageId: unknown): object | undefined {
  if (typeof imageId !== 'string') return undefined;
  const [, framesUrl, number] =
    /^wadors:(.+)\/instances\/[\d.]+\.(\d+)\/frames\/1$/.exec(imageId) ??
    /^wadors:(.+)\/(\d+)$/.exec(imageId) ??
    [];
  const grid = shownGrids.get(framesUrl);
  if (!grid) return undefined;
  switch (module) {
    case 'imagePlaneModule':
      return planeOf(grid, Number(number) - 1, framesUrl);
    case 'imagePixelModule':
      return {
        columns: grid.size[0],
        rows: grid.size[1],
        samplesPerPixel: 1,
        photometricInterpretation: 'MONOCHROME2',
        bitsAllocated: 16,
        bitsStored: 16,
        highBit: 15,
        pixelRepresentation: 1,
      };
    case 'generalSeriesModule':
      return { modality: 'CT' };
    case 'modalityLutModule':
      return { rescaleSlope: 1, rescaleIntercept: 0 };
    case 'voiLutModule':
      return { windowWidth: [400], windowCenter: [40] };
    default:
      return undefined;
  }
}
