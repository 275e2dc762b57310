import { planStack, type SliceStack } from '@/lib/domain/imaging/slice-stack';
import { stackFacts } from '@/lib/domain/imaging/stack-facts';
import { scanId, type FoundScan } from '../found-scan';
import { checkSize } from '../limits';
import type { DicomSlice } from './read-slices';

/** The deepest folder that holds all the files, or the file if there is one. Empty for the folder searched. */
export function commonPath(slices: DicomSlice[]): string {
  const shared = slices[0].file.path.split('/');
  for (const { file } of slices) {
    const parts = file.path.split('/');
    const differs = shared.findIndex((part, n) => part !== parts[n]);
    if (differs >= 0) shared.length = differs;
  }
  return shared.join('/');
}

function contentWarnings(slices: DicomSlice[]): string[] {
  const warnings = [];
  if (slices.some(({ lossy }) => lossy)) warnings.push('The images have been through lossy compression.');
  if (slices.some(({ series }) => series.identity.burnedInAnnotation)) {
    warnings.push('The images have burned-in annotation, which may identify the patient.');
  }
  const unstated = slices.filter(({ unit }) => unit === null).length;
  if (unstated > 0) {
    warnings.push(
      `${unstated} of ${slices.length} slices state no rescale. Their values were taken as Hounsfield units.`,
    );
  }
  const other = slices.find(({ unit }) => unit !== null && !/^(HU|HOUNSFIELD)/i.test(unit));
  if (other)
    warnings.push(`The rescale type is ${other.unit}, not HU: the values may not be Hounsfield units.`);
  if (slices.length === 1) warnings.push('The scan has only one slice.');
  return warnings;
}

/** `slices` are parallel, at distinct positions and sorted. */
export function describeSeries(slices: DicomSlice[], path: string, warnings: string[]): FoundScan {
  const [{ size, pixelMm, axes, series, thicknessMm }] = slices;
  checkSize([...size, slices.length]);
  const numbers = slices.flatMap(({ number }) => number ?? []);
  const stack: SliceStack = {
    size,
    pixelMm,
    axes,
    positionsMm: slices.map(({ positionMm }) => positionMm),
    ...(numbers.length === slices.length && { numbers }),
    thicknessMm: thicknessMm ?? 1,
  };
  const plan = planStack(stack);
  checkSize(plan.placement.grid.size);
  const stacking = stackFacts(plan);
  const files = [...new Map(slices.map(({ file, sopUid }) => [file, sopUid]))];
  const fileIndex = new Map(files.map(([file], n) => [file, n]));
  const sopUids = slices.map(({ sopUid }) => sopUid);
  return {
    id: scanId([
      series.key,
      slices.map(({ sopUid, frame, file, number }) => [sopUid || file.path, frame, number]),
    ]),
    path,
    grid: plan.placement.grid,
    facts: {
      ...series.facts,
      ...stacking,
      sliceThicknessMm: thicknessMm,
      lossy: slices.some(({ lossy }) => lossy),
      warnings: [...stacking.warnings, ...contentWarnings(slices), ...warnings],
    },
    identity: {
      ...series.identity,
      burnedInAnnotation:
        slices.some((slice) => slice.series.identity.burnedInAnnotation) ||
        series.identity.burnedInAnnotation,
      geometryKnown: true,
      sopUids,
    },
    source: {
      format: 'dicom',
      stack,
      files: files.map(([file, sopUid]) => ({ ...file, sopUid })),
      slices: slices.map(({ file, frame }) => [fileIndex.get(file) ?? 0, frame]),
    },
  };
}
