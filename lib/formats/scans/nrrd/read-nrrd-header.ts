import { scale, type Vec3 } from '@/lib/domain/imaging/vector';
import { readStart, type SourceFile } from '../files/source-file';
import { Refusal } from '../refusal';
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

const TYPES: [SampleType, RegExp][] = [
  ['int8', /^(signed char|int8(_t)?)$/],
  ['uint8', /^(uchar|unsigned char|uint8(_t)?)$/],
  ['int16', /^((signed )?short( int)?|int16(_t)?)$/],
  ['uint16', /^(ushort|unsigned short( int)?|uint16(_t)?)$/],
  ['int32', /^((signed )?int|int32(_t)?)$/],
  ['uint32', /^(uint|unsigned int|uint32(_t)?)$/],
  ['int64', /^(longlong|(signed )?long long( int)?|int64(_t)?)$/],
  ['uint64', /^(ulonglong|unsigned long long( int)?|uint64(_t)?)$/],
  ['float32', /^float$/],
  ['float64', /^double$/],
];

/** The signs that turn each anatomical space into LPS. */
const SPACES: [Vec3, RegExp][] = [
  [[1, 1, 1], /^(left-posterior-superior|lps)$/i],
  [[-1, -1, 1], /^(right-anterior-superior|ras)$/i],
  [[1, -1, 1], /^(left-anterior-superior|las)$/i],
];

const UNITS_MM = new Map([
  ['', 1],
  ['mm', 1],
  ['cm', 10],
  ['m', 1000],
  ['um', 0.001],
  ['microns', 0.001],
]);

function parse(bytes: Buffer): { header: TextHeader; end: number } {
  const header = new TextHeader();
  for (const { line, end } of headerLines(bytes)) {
    if (line === '') return { header, end };
    const [, name, value] = /^([a-z ]+): (.*)$/i.exec(line) ?? [];
    if (name) header.fields.set(name.toLowerCase(), value.trim());
  }
  return { header, end: bytes.length };
}

function unitMm(header: TextHeader, field: string): number {
  const units = new Set([...(header.text(field) ?? '""').matchAll(/"([^"]*)"/g)].map(([, unit]) => unit));
  const factor = UNITS_MM.get([...units][0]);
  if (units.size !== 1 || !factor) throw new Refusal(`its "${field}" are not a known unit of length`);
  return factor;
}

function readGeometry(header: TextHeader, rank: number): VolumeGeometry {
  const directions = header.text('space directions');
  if (directions === undefined) {
    const spacings = header.text('spacings')?.split(/\s+/).slice(0, 3).map(Number);
    const spacingKnown = spacings?.length === 3 && spacings.every(Number.isFinite);
    const stepsMm = stepsOf(spacingKnown ? scale(toVec3(spacings), unitMm(header, 'units')) : [1, 1, 1]);
    return { stepsMm, originMm: [0, 0, 0], spacingKnown, orientationKnown: false };
  }
  if (rank > 3) header.fields.set('space directions', directions.replaceAll('none', ''));
  const steps = header.requiredNumbers(9, 'space directions');
  const signs = SPACES.find(([, name]) => name.test(header.text('space') ?? ''))?.[0];
  const [x, y, z] = scale(signs ?? [1, 1, 1], unitMm(header, 'space units'));
  const toLps = (values: number[], at: number): Vec3 => [
    values[at] * x,
    values[at + 1] * y,
    values[at + 2] * z,
  ];
  return {
    stepsMm: [toLps(steps, 0), toLps(steps, 3), toLps(steps, 6)],
    originMm: toLps(header.numbers(3, 'space origin') ?? [0, 0, 0], 0),
    spacingKnown: true,
    orientationKnown: signs !== undefined,
  };
}

/** The sizes, with the spatial ones first: an axis of channels or frames has the direction "none". */
function readSizes(header: TextHeader, rank: number): number[] {
  const sizes = header.requiredNumbers(rank, 'sizes');
  const directions = header.text('space directions')?.match(/none|\([^)]*\)/g) ?? [];
  const isExtra = (a: number) => directions[a] === 'none';
  return [...sizes.filter((_, a) => !isExtra(a)), ...sizes.filter((_, a) => isExtra(a))];
}

/** Null if the file is not NRRD. */
export async function readNrrdHeader(
  file: SourceFile,
  start: Buffer,
  findData: FindData,
): Promise<VolumeHeader | null> {
  if (start.toString('latin1', 0, 7) !== 'NRRD000') return null;
  const { header, end } = parse(await readStart(file, TEXT_HEADER_BYTES));
  const [rank] = header.requiredNumbers(1, 'dimension');
  const size = volumeSize(readSizes(header, rank));
  const type = header.required('type').toLowerCase();
  const sampleType = TYPES.find(([, name]) => name.test(type))?.[0];
  if (!sampleType) throw new Refusal(`its type, ${type}, is not supported`);
  const encoding = header.required('encoding').toLowerCase();
  const packed = ['gzip', 'gz'].includes(encoding);
  if (!packed && encoding !== 'raw') {
    throw new Refusal(`its encoding, ${encoding}, is not supported; save it as raw or gzip`);
  }
  const endian = bytesPerSample(sampleType) > 1 ? header.required('endian').toLowerCase() : 'little';
  if (!['little', 'big'].includes(endian)) throw new Refusal(`its byte order, ${endian}, is not valid`);

  const name = header.text('data file', 'datafile');
  if (name !== undefined) checkSingleDataFile(name);
  const dataFile = name === undefined ? file : await findData(name);
  const dataStart = name === undefined ? end : 0;
  const [skip] = header.numbers(1, 'byte skip', 'byteskip') ?? [0];
  if (header.numbers(1, 'line skip', 'lineskip')?.[0] || skip < (packed ? 0 : -1)) {
    throw new Refusal('its "line skip" or "byte skip" is not supported');
  }
  // −1 means that the voxels are the file's last bytes.
  const fromEnd = dataFile.sizeBytes - size[0] * size[1] * size[2] * bytesPerSample(sampleType);
  const rawOffset = skip === -1 ? Math.max(dataStart, fromEnd) : dataStart + skip;
  return {
    size,
    geometry: readGeometry(header, rank),
    sampleType,
    littleEndian: endian === 'little',
    slope: 1,
    intercept: 0,
    data: {
      file: dataFile,
      fileOffset: packed ? dataStart : rawOffset,
      unpackedOffset: packed ? skip : null,
    },
    warnings: [],
  };
}
