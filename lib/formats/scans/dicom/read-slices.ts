import type { DataSet } from 'dicom-parser';
import { arePerpendicular } from '@/lib/domain/imaging/slice-stack';
import { norm, type Vec3 } from '@/lib/domain/imaging/vector';
import type { SourceFile } from '../files/source-file';
import { isPosition, isVoxelSize, SCAN_LIMITS } from '../limits';
import { Refusal, SetAside } from '../refusal';
import { toVec3 } from '../volume-file/volume-header';
import { checkNativeLength } from './encoded-frames';
import { checkFileSize, syntaxOf } from './parse-dicom';
import { frameBytes, frameRescale, pixelLayout } from './pixel-layout';
import { readSeriesTags, type SeriesTags } from './series-tags';
import { code, decimal, decimals, frameGroup, TAG } from './tags';
import { DEFLATED, lossiness, transferSyntax } from './transfer-syntax';

/** One CT image: a file, or one frame of a multi-frame file. */
export interface DicomSlice {
  file: SourceFile;
  frame: number;
  sopUid: string;
  series: SeriesTags;
  size: [number, number];
  pixelMm: [number, number];
  axes: [Vec3, Vec3];
  positionMm: Vec3;
  thicknessMm: number | null;
  /** The instance number; null in a multi-frame file. */
  number: number | null;
  /** What may tell one acquisition or reconstruction from another, the most telling first. */
  acquisition: (string | number | null)[];
  lossy: boolean;
  /** Null where the file states no rescale. */
  unit: string | null;
}

const UNDEFINED_LENGTH = 0xffffffff;
const CT_CLASS = /^1\.2\.840\.10008\.5\.1\.4\.1\.1\.2(\.[12])?$/;
const SECONDARY_CAPTURE = /^1\.2\.840\.10008\.5\.1\.4\.1\.1\.7(\.\d)?$/;
const STRUCTURED_REPORT = /^1\.2\.840\.10008\.5\.1\.4\.1\.1\.88\./;

/** Throws if the attributes that could be read show that this is no CT slice. */
export function checkIsCtSlice(dataSet: DataSet | undefined, mediaClass: string | null): void {
  const read = (tag: string) => (dataSet ? code(dataSet, tag) : null);
  const sopClass = mediaClass ?? read(TAG.sopClass) ?? '';
  const modality = read(TAG.modality);
  if (STRUCTURED_REPORT.test(sopClass))
    throw new SetAside('it is a dose report or another structured report');
  // A file cut within the word leaves "C".
  if (modality && !'CT'.startsWith(modality)) throw new SetAside(`its modality is ${modality}, not CT`);
  if (/LOCALIZER|SCOUT|TOPOGRAM/.test(read(TAG.imageType) ?? ''))
    throw new SetAside('it is a scout (localizer) image');
  if (sopClass === '' || CT_CLASS.test(sopClass)) return;
  if (!SECONDARY_CAPTURE.test(sopClass)) {
    if (modality === 'CT' && dataSet?.elements[TAG.pixelData] && read(TAG.position)) return;
    throw new SetAside(`it is not a CT image (SOP class ${sopClass})`);
  }
  if (modality !== 'CT' || !read(TAG.position))
    throw new SetAside('it is a screen capture, such as a dose report');
}

/** Equal for copies of one image, whatever their UIDs and encodings. */
export const placeKey = ({ frame, number, positionMm, acquisition }: DicomSlice): string =>
  JSON.stringify([frame, number, positionMm, acquisition[0]]);

export function framePosition(dataSet: DataSet, frame: number): number[] {
  return decimals(frameGroup(dataSet, frame, TAG.planePosition), TAG.position);
}

export function readPlane(
  dataSet: DataSet,
  frame: number,
): Pick<DicomSlice, 'axes' | 'pixelMm' | 'positionMm'> {
  const position = framePosition(dataSet, frame);
  const orientation = decimals(frameGroup(dataSet, frame, TAG.planeOrientation), TAG.orientation);
  const spacing = decimals(frameGroup(dataSet, frame, TAG.pixelMeasures), TAG.pixelSpacing);
  if (
    position.length + orientation.length === 0 &&
    !/^ORIGINAL|AXIAL/.test(code(dataSet, TAG.imageType) ?? 'AXIAL')
  ) {
    throw new SetAside('it is a picture with no place in the patient, such as a dose report');
  }
  if (!isPosition(position)) throw new Refusal('its Image Position (Patient) is missing or not valid');
  const axes: [Vec3, Vec3] = [toVec3(orientation), toVec3(orientation, 3)];
  if (
    orientation.length !== 6 ||
    !arePerpendicular(...axes) ||
    axes.some((axis) => Math.abs(norm(axis) - 1) > 0.01)
  ) {
    throw new Refusal('its Image Orientation (Patient) is missing or not valid');
  }
  if (spacing.length !== 2 || !spacing.every(isVoxelSize))
    throw new Refusal('its Pixel Spacing is missing or not valid');
  // Pixel Spacing gives the distance between rows first.
  return { axes, pixelMm: [spacing[1], spacing[0]], positionMm: toVec3(position) };
}

function readAcquisition(
  dataSet: DataSet,
  frame: number,
  thicknessMm: number | null,
): DicomSlice['acquisition'] {
  const content = frameGroup(dataSet, frame, TAG.frameContent);
  return [
    content.uint16(TAG.frameAcquisitionNumber) ?? decimal(dataSet, TAG.acquisitionNumber),
    content.uint32(TAG.temporalIndex) ?? decimal(dataSet, TAG.temporalPosition),
    code(content, TAG.stackId),
    code(frameGroup(dataSet, frame, TAG.ctFrameType), TAG.frameType) ?? code(dataSet, TAG.imageType),
    code(frameGroup(dataSet, frame, TAG.reconstruction), TAG.kernel),
    thicknessMm,
    decimal(dataSet, TAG.kvp),
    code(dataSet, TAG.frameOfReference),
    code(dataSet, TAG.seriesDescription),
    code(dataSet, TAG.acquisitionTime),
    dataSet.elements[TAG.perFrameGroups] ? code(dataSet, TAG.sopUid) : null,
  ];
}

/** Whether the pixels can be read, as far as the header shows. `parsedBytes` is the file's length in its offsets. */
export function checkPixels(file: SourceFile, dataSet: DataSet, parsedBytes: number): void {
  checkFileSize(file);
  const pixels = dataSet.elements[TAG.pixelData];
  const syntaxUid = syntaxOf(dataSet);
  const layout = pixelLayout(dataSet);
  if (transferSyntax(syntaxUid).codec === 'native' && pixels.length !== UNDEFINED_LENGTH) {
    checkNativeLength(pixels, layout, syntaxUid === DEFLATED ? Infinity : parsedBytes - pixels.dataOffset);
  }
  // Such as a zip bomb behind a small image's header.
  if (file.sizeBytes > 2 * (frameBytes(layout) * layout.frames + SCAN_LIMITS.headerBytes)) {
    throw new Refusal('it holds far more data than its header declares');
  }
}

/** The slices that a header describes. */
export function readSlices(file: SourceFile, dataSet: DataSet): DicomSlice[] {
  if (!dataSet.elements[TAG.pixelData]) throw new Refusal('the file is truncated, or has no pixel data');
  if (
    (dataSet.uint16(TAG.samplesPerPixel) ?? 1) !== 1 ||
    code(dataSet, TAG.photometric) === 'PALETTE COLOR'
  ) {
    throw new SetAside('it is a colour picture');
  }
  const layout = pixelLayout(dataSet);
  const lossy = lossiness(syntaxOf(dataSet));
  if (layout.frames > 1 && dataSet.elements[TAG.perFrameGroups]?.items?.length !== layout.frames) {
    throw new Refusal(`it has ${layout.frames} frames, but not a position for each`);
  }
  const lossyFlag = code(dataSet, TAG.lossyCompression);
  const series = readSeriesTags(dataSet);
  return Array.from({ length: layout.frames }, (_, frame) => {
    const thicknessMm = decimal(frameGroup(dataSet, frame, TAG.pixelMeasures), TAG.sliceThickness);
    const unit = code(frameGroup(dataSet, frame, TAG.valueTransformation), TAG.rescaleType) ?? 'HU';
    return {
      file,
      frame,
      sopUid: code(dataSet, TAG.sopUid) ?? '',
      series,
      size: [layout.columns, layout.rows],
      ...readPlane(dataSet, frame),
      thicknessMm: thicknessMm !== null && isVoxelSize(thicknessMm) ? thicknessMm : null,
      number: layout.frames === 1 ? decimal(dataSet, TAG.instanceNumber) : null,
      acquisition: readAcquisition(dataSet, frame, thicknessMm),
      lossy: lossy === 'always' || lossyFlag === '01' || (lossy === 'maybe' && lossyFlag !== '00'),
      unit: frameRescale(dataSet, frame).stated ? unit : null,
    };
  });
}
