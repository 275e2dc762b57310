import { Refusal } from '../refusal';

type Scalar = 'Uint8' | 'Int16' | 'Int32' | 'BigInt64' | 'Float32' | 'Float64';
const WIDTHS = { Uint8: 1, Int16: 2, Int32: 4, BigInt64: 8, Float32: 4, Float64: 8 };

/** Each field's offset and type in NIfTI-1, then in NIfTI-2. */
const FIELDS = {
  dim: [40, 'Int16', 16, 'BigInt64'],
  datatype: [70, 'Int16', 12, 'Int16'],
  bitpix: [72, 'Int16', 14, 'Int16'],
  pixdim: [76, 'Float32', 104, 'Float64'],
  voxOffset: [108, 'Float32', 168, 'BigInt64'],
  /** scl_slope, scl_inter */
  scaling: [112, 'Float32', 176, 'Float64'],
  units: [123, 'Uint8', 500, 'Int32'],
  description: [148, 'Uint8', 240, 'Uint8'],
  /** qform_code, sform_code */
  formCodes: [252, 'Int16', 344, 'Int32'],
  /** quatern_b, _c, _d, qoffset_x, _y, _z */
  qform: [256, 'Float32', 352, 'Float64'],
  /** srow_x, srow_y, srow_z */
  sform: [280, 'Float32', 400, 'Float64'],
} as const satisfies Record<string, [number, Scalar, number, Scalar]>;
type Field = keyof typeof FIELDS;

const DESCRIPTION_BYTES = 80;
export const NIFTI_HEADER_BYTES = { 1: 348, 2: 540 } as const;
export const NIFTI_MAGIC_AT = { 1: 344, 2: 4 } as const;

/** A header's fields, by name, in either version and byte order. */
export class NiftiFields {
  private readonly view: DataView;

  constructor(
    bytes: Uint8Array,
    readonly version: 1 | 2,
    readonly littleEndian: boolean,
  ) {
    if (bytes.length < NIFTI_HEADER_BYTES[version])
      throw new Refusal('the file is truncated within its header');
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /** Null unless the bytes start as a NIfTI header does: with its own length. */
  static detect(bytes: Buffer): NiftiFields | null {
    if (bytes.length < 4) return null;
    for (const version of [1, 2] as const) {
      if (bytes.readInt32LE(0) === NIFTI_HEADER_BYTES[version]) return new NiftiFields(bytes, version, true);
      if (bytes.readInt32BE(0) === NIFTI_HEADER_BYTES[version]) return new NiftiFields(bytes, version, false);
    }
    return null;
  }

  get(field: Field, count = 1): number[] {
    const [offset, type] = this.locate(field);
    return Array.from({ length: count }, (_, n) =>
      Number(this.view[`get${type}`](offset + n * WIDTHS[type], this.littleEndian)),
    );
  }

  set(field: Field, values: number[]): void {
    const [offset, type] = this.locate(field);
    values.forEach((value, n) => {
      const at = offset + n * WIDTHS[type];
      if (type === 'BigInt64') this.view.setBigInt64(at, BigInt(value), this.littleEndian);
      else this.view[`set${type}`](at, value, this.littleEndian);
    });
  }

  description(): string {
    return String.fromCharCode(...this.get('description', DESCRIPTION_BYTES));
  }

  setDescription(text: string): void {
    this.set('description', [...Buffer.from(text).subarray(0, DESCRIPTION_BYTES - 1)]);
  }

  private locate(field: Field): [number, Scalar] {
    const [offset1, type1, offset2, type2] = FIELDS[field];
    return this.version === 1 ? [offset1, type1] : [offset2, type2];
  }
}
