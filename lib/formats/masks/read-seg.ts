import type { DataSet } from 'dicom-parser';
import type { Grid } from '@/lib/domain/imaging/grid';
import { cross, dot, normalize } from '@/lib/domain/imaging/vector';
import type { Piece } from '@/lib/domain/masks/fit';
import { canonicalName } from '@/lib/domain/masks/names';
import { slabGrid } from '@/lib/domain/masks/regrid';
import { LabelGatherer } from '@/lib/domain/masks/runs';
import { decodePixels } from '../scans/dicom/decode-pixels';
import { encodedFrames } from '../scans/dicom/encoded-frames';
import { checkFileSize, parseWhole, syntaxOf } from '../scans/dicom/parse-dicom';
import { pixelLayout } from '../scans/dicom/pixel-layout';
import { readPlane } from '../scans/dicom/read-slices';
import { code, decimal, frameGroup, item, TAG, text } from '../scans/dicom/tags';
import { transferSyntax } from '../scans/dicom/transfer-syntax';
import type { SourceFile } from '../scans/files/source-file';
import { checkSize } from '../scans/limits';
import { Refusal } from '../scans/refusal';
import { tidyName, type DrawnMasks } from './drawn-masks';

const SEG = {
  referencedSeries: 'x00081115',
  spacingBetweenSlices: 'x00180088',
  type: 'x00620001',
  segments: 'x00620002',
  number: 'x00620004',
  label: 'x00620005',
  identification: 'x0062000a',
  referencedNumber: 'x0062000b',
  mostFractional: 'x0062000e',
  propertyType: 'x0062000f',
  typeModifier: 'x00620011',
  anatomicRegion: 'x00082218',
} as const;

const itemsOf = (dataSet: DataSet, tag: string): DataSet[] =>
  dataSet.elements[tag]?.items?.flatMap((each) => each.dataSet ?? []) ?? [];

/** What a SEG says that it was drawn on. */
export interface SegReferences {
  seriesUids: string[];
  frameOfReferenceUid: string | null;
}

export const segReferences = (dataSet: DataSet): SegReferences => ({
  seriesUids: itemsOf(dataSet, SEG.referencedSeries).flatMap((series) => code(series, TAG.seriesUid) ?? []),
  frameOfReferenceUid: code(dataSet, TAG.frameOfReference),
});

/** Its label, unless only its codes say what it is: "Segment 1" or "Kidney", coded as the left kidney. */
function segmentName(segment: DataSet, number: number): string {
  const meaning = (coded: DataSet | undefined): string => (coded && text(coded, TAG.codeMeaning)) ?? '';
  const label = text(segment, SEG.label) ?? '';
  const type = item(segment, SEG.propertyType);
  const site = meaning(item(segment, SEG.anatomicRegion));
  const kind = meaning(type).replace(/^(neoplasm|mass).*/i, (name) =>
    /^mass/i.test(name) ? 'lesion' : 'tumor',
  );
  const side = meaning(item(type, SEG.typeModifier));
  // A label of its own, such as "Liver remnant", may be narrower than its code.
  const isVague = /^(segment)?[\s_]*\d*$/i.test(label) || label.toLowerCase() === meaning(type).toLowerCase();
  const coded = [label, `${site} ${kind}`, ...(isVague ? [`${side} ${kind}`] : [])].find(
    (name, at) => canonicalName(name) && (at !== 1 || site !== ''),
  );
  return tidyName(coded ?? (label || kind || `segment_${number}`));
}

/** A binary SEG packs its frames into one stream of bits, the lowest first, with no padding between frames. */
async function* framesOf(dataSet: DataSet, area: number, count: number): AsyncIterable<ArrayLike<number>> {
  const syntaxUid = syntaxOf(dataSet);
  const isNative = transferSyntax(syntaxUid).codec === 'native';
  if (dataSet.uint16(TAG.bitsAllocated) !== 1) {
    const layout = pixelLayout(dataSet);
    for (const pieces of encodedFrames(dataSet, layout, isNative))
      yield await decodePixels(pieces, syntaxUid, layout);
    return;
  }
  if (!isNative)
    throw new Refusal('its binary frames are compressed, which is not supported; save it uncompressed');
  const { dataOffset, length } = dataSet.elements[TAG.pixelData];
  const bits = dataSet.byteArray.subarray(dataOffset, dataOffset + length);
  if (8 * bits.length < area * count) throw new Refusal('the file is truncated within its pixel data');
  // Against the standard, some writers start each frame on a new byte.
  const paddedBytes = Math.ceil(area / 8);
  const stride =
    bits.length - Math.ceil((area * count) / 8) > 1 && bits.length >= paddedBytes * count
      ? 8 * paddedBytes
      : area;
  const frame = new Uint8Array(area);
  for (let n = 0; n < count; n++) {
    const [firstByte, firstBit] = [Math.floor((n * stride) / 8), (n * stride) % 8];
    for (let at = 0; at < area; at++)
      frame[at] = (bits[firstByte + ((firstBit + at) >> 3)] >> ((firstBit + at) & 7)) & 1;
    yield frame;
  }
}

/** Each frame reaches half way to its neighbours. Empty frames may be left out, so a wide gap is not bridged. */
function slabsOf(dataSet: DataSet, size: Grid['size'], scan: Grid): Grid[] {
  const slices = Array.from({ length: size[2] }, (_, frame): Grid => {
    const { axes, pixelMm, positionMm } = readPlane(dataSet, frame);
    const [across, down] = axes.map(normalize);
    return {
      size,
      spacingMm: [...pixelMm, 1],
      originMm: positionMm,
      axes: [across, down, normalize(cross(across, down))],
    };
  });
  const normal = slices[0].axes[2];
  if (slices.some(({ axes }) => dot(axes[2], normal) < 0.9999))
    throw new Refusal('its frames are not parallel');
  const depthOf = ({ originMm }: Grid): number => Math.round(100 * dot(originMm, normal)) / 100;
  const depths = [...new Set(slices.map(depthOf))].sort((a, b) => a - b);
  const gaps = depths
    .slice(1)
    .map((depth, at) => depth - depths[at])
    .filter((gap) => gap > 0.05);
  const measures = frameGroup(dataSet, 0, TAG.pixelMeasures);
  const along = scan.axes.findIndex((axis) => Math.abs(dot(axis, normal)) > 0.999);
  const statedMm =
    Math.abs(decimal(measures, SEG.spacingBetweenSlices) ?? 0) ||
    Math.max(decimal(measures, TAG.sliceThickness) ?? 0, scan.spacingMm[along] ?? 0);
  const stepMm = Math.min(statedMm || Infinity, gaps.sort((a, b) => a - b)[gaps.length >> 1] ?? Infinity);
  if (!Number.isFinite(stepMm)) throw new Refusal('it does not say how thick its frame is');
  return slices.map((slice) => {
    const at = depths.indexOf(depthOf(slice));
    const [belowMm, aboveMm] = [depths[at] - depths[at - 1], depths[at + 1] - depths[at]].map(
      (gapMm) => (gapMm > 0.05 && gapMm < 1.5 * stepMm ? gapMm : stepMm) / 2,
    );
    return slabGrid(slice, belowMm, aboveMm);
  });
}

/** Binary, fractional (cut at one half) or a label map. */
export async function readSeg(file: SourceFile, scan: Grid): Promise<DrawnMasks> {
  checkFileSize(file);
  const { dataSet } = await parseWhole(file);
  const [columns, rows] = [TAG.columns, TAG.rows].map((tag) => dataSet.uint16(tag) ?? 0);
  const count = decimal(dataSet, TAG.frameCount) ?? 1;
  checkSize([columns, rows, 1]);
  if (itemsOf(dataSet, TAG.perFrameGroups).length !== count)
    throw new Refusal(`it has ${count} frames, but not a position for each`);
  const type = code(dataSet, SEG.type);
  const structures = new Map<number, { name: string; pieces: Piece[] }>();
  for (const segment of itemsOf(dataSet, SEG.segments)) {
    const number = segment.uint16(SEG.number) ?? 0;
    if (number > 0) structures.set(number, { name: segmentName(segment, number), pieces: [] });
  }
  const slabs = slabsOf(dataSet, [columns, rows, count], scan);
  const half = (dataSet.uint16(SEG.mostFractional) ?? 255) / 2;
  let frame = 0;
  for await (const values of framesOf(dataSet, columns * rows, count)) {
    const labels =
      type === 'FRACTIONAL' ? (values as Uint8Array).map((value) => Number(value >= half)) : values;
    for (const [label, runs] of new LabelGatherer(columns).add(labels).finish()) {
      const number =
        type === 'LABELMAP'
          ? label
          : frameGroup(dataSet, frame, SEG.identification).uint16(SEG.referencedNumber);
      const structure = structures.get(number ?? 0);
      if (!structure) throw new Refusal(`its frame ${frame + 1} is of a segment that it does not describe`);
      structure.pieces.push({ grid: slabs[frame], runs });
    }
    frame++;
  }
  const warnings =
    type === 'FRACTIONAL' ? ['The segmentation is fractional. Voxels of one half or more were taken.'] : [];
  return { structures: [...structures.values()], grid: null, isPlaced: true, warnings };
}
