import { normalize } from '@/lib/domain/imaging/vector';
import { readStart, type SourceFile } from '../files/source-file';
import { Refusal, SetAside } from '../refusal';
import { bytesPerSample, type SampleType } from '../samples';
import { checkSingleDataFile, headerLines, TEXT_HEADER_BYTES, TextHeader } from '../volume-file/text-header';
import {
  stepsOf,
  toVec3,
  type FindData,
  type VolumeGeometry,
  type VolumeHeader,
} from '../volume-file/volume-header';
import { volumeSize } from '../volume-file/volume-size';

const TYPES = new Map<string, SampleType>([
  ['MET_CHAR', 'int8'],
  ['MET_UCHAR', 'uint8'],
  ['MET_SHORT', 'int16'],
  ['MET_USHORT', 'uint16'],
  ['MET_INT', 'int32'],
  ['MET_UINT', 'uint32'],
  ['MET_LONG', 'int32'],
  ['MET_ULONG', 'uint32'],
  ['MET_LONG_LONG', 'int64'],
  ['MET_ULONG_LONG', 'uint64'],
  ['MET_FLOAT', 'float32'],
  ['MET_DOUBLE', 'float64'],
]);

const isTrue = (value: string | undefined) => /^[t1]/i.test(value ?? '');

function parse(bytes: Buffer): { header: TextHeader; end: number } {
  const header = new TextHeader();
  for (const { line, end } of headerLines(bytes)) {
    const [, name, value] = /^(\w+)\s*=\s*(.*)$/.exec(line) ?? [];
    if (name) header.fields.set(name.toLowerCase(), value);
    if (name === 'ElementDataFile') return { header, end };
  }
  throw new Refusal('its header is truncated: it lacks "ElementDataFile"');
}

/** As in ITK, the matrix alone gives the orientation: writers fill AnatomicalOrientation carelessly. */
function readGeometry(header: TextHeader, rank: number): VolumeGeometry {
  const spacingMm = header.numbers(rank, 'ElementSpacing', 'ElementSize');
  const matrix = header.numbers(rank * rank, 'TransformMatrix', 'Orientation', 'Rotation');
  const axis = (a: number) => normalize(toVec3(matrix ?? [], a * rank));
  return {
    stepsMm: stepsOf(spacingMm ?? [1, 1, 1], matrix && [axis(0), axis(1), axis(2)]),
    originMm: toVec3(header.numbers(rank, 'Offset', 'Position', 'Origin') ?? [0, 0, 0]),
    spacingKnown: spacingMm !== undefined,
    orientationKnown: matrix !== undefined,
  };
}

/** Null if the file is not MetaImage. */
export async function readMetaImageHeader(
  file: SourceFile,
  start: Buffer,
  findData: FindData,
): Promise<VolumeHeader | null> {
  if (!/^\s*NDims\s*=/m.test(start.toString('latin1', 0, 2048))) return null;
  const { header, end } = parse(await readStart(file, TEXT_HEADER_BYTES));
  if ((header.text('ObjectType') ?? 'Image') !== 'Image') throw new SetAside('it is not an image');
  const [rank] = header.requiredNumbers(1, 'NDims');
  const channels = header.numbers(1, 'ElementNumberOfChannels') ?? [];
  const dimensions = header.requiredNumbers(rank, 'DimSize');
  const size = volumeSize(rank < 3 ? dimensions : [...dimensions, ...channels]);
  const sampleType = TYPES.get(header.required('ElementType'));
  if (!sampleType) throw new Refusal(`its element type, ${header.text('ElementType')}, is not supported`);
  if (!isTrue(header.text('BinaryData') ?? 'True'))
    throw new Refusal('its voxels are text, which is not supported');

  const name = header.required('ElementDataFile');
  checkSingleDataFile(name);
  const local = name.toUpperCase() === 'LOCAL';
  const dataFile = local ? file : await findData(name);
  const packed = isTrue(header.text('CompressedData'));
  const [skip] = header.numbers(1, 'HeaderSize') ?? [0];
  const dataStart = local ? end : 0;
  // −1 means that the voxels are the file's last bytes.
  const fromEnd = dataFile.sizeBytes - size[0] * size[1] * size[2] * bytesPerSample(sampleType);
  return {
    size,
    geometry: readGeometry(header, rank),
    sampleType,
    littleEndian: !isTrue(header.text('BinaryDataByteOrderMSB', 'ElementByteOrderMSB')),
    slope: header.numbers(1, 'ElementToIntensityFunctionSlope')?.[0] || 1,
    intercept: header.numbers(1, 'ElementToIntensityFunctionOffset')?.[0] ?? 0,
    data: {
      file: dataFile,
      fileOffset: Math.max(dataStart, skip === -1 && !packed ? fromEnd : skip),
      unpackedOffset: packed ? 0 : null,
    },
    warnings: [],
  };
}
