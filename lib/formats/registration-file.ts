import { voxelCount, type Grid } from '@/lib/domain/imaging/grid';
import { InputError } from '@/lib/domain/input-error';
import type { DisplacementField } from '@/lib/domain/registration/displacement-field';
import { packVectors, unpackVectors } from '@/lib/domain/registration/field-coding';
import type { Registration, RegistrationQuality } from '@/lib/domain/registration/registration';

const MAGIC = 'DRRG';
const VERSION = 1;
/** The magic, then the version, the checksum and the JSON header's length as little-endian uint32. */
const OFFSETS = { version: 4, checksum: 8, headerLength: 12, header: 16 };

interface FieldHeader {
  grid: Grid;
  byteCount: number;
}

interface Header {
  quality: RegistrationQuality;
  toFollowup: FieldHeader;
  toBaseline: FieldHeader;
}

/** FNV-1a. */
function checksum(bytes: Uint8Array): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < bytes.length; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
  return hash >>> 0;
}

/** Displacements are rounded to 1/32 mm. */
export function encodeRegistration({ toFollowup, toBaseline, quality }: Registration): Uint8Array {
  const forward = packVectors(toFollowup.grid.size, toFollowup.vectorsMm);
  const backward = packVectors(toBaseline.grid.size, toBaseline.vectorsMm);
  const header: Header = {
    quality,
    toFollowup: { grid: toFollowup.grid, byteCount: forward.length },
    toBaseline: { grid: toBaseline.grid, byteCount: backward.length },
  };
  const json = new TextEncoder().encode(JSON.stringify(header));
  const bytes = new Uint8Array(OFFSETS.header + json.length + forward.length + backward.length);
  bytes.set(new TextEncoder().encode(MAGIC));
  bytes.set(json, OFFSETS.header);
  bytes.set(forward, OFFSETS.header + json.length);
  bytes.set(backward, OFFSETS.header + json.length + forward.length);
  const view = new DataView(bytes.buffer);
  view.setUint32(OFFSETS.version, VERSION, true);
  view.setUint32(OFFSETS.headerLength, json.length, true);
  view.setUint32(OFFSETS.checksum, checksum(bytes.subarray(OFFSETS.headerLength)), true);
  return bytes;
}

const damaged = (cause: string) => new InputError(`The registration file is damaged: ${cause}.`);

function readField({ grid, byteCount }: FieldHeader, bytes: Uint8Array): DisplacementField {
  // Each value takes at least one bit, which bounds what a header can make us allocate.
  if (bytes.length !== byteCount || !(3 * voxelCount(grid) <= 8 * byteCount)) {
    throw damaged('a field does not have the size that the header gives');
  }
  return { grid, vectorsMm: unpackVectors(grid.size, bytes) };
}

export function decodeRegistration(bytes: Uint8Array): Registration {
  if (new TextDecoder().decode(bytes.subarray(0, MAGIC.length)) !== MAGIC) {
    throw new InputError('This is not a DeltaRead registration file.');
  }
  if (bytes.length < OFFSETS.header) throw damaged('it ends inside its header');
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.byteLength);
  const version = view.getUint32(OFFSETS.version, true);
  if (version > VERSION) {
    throw new InputError(
      `The registration file has format version ${version}, and this DeltaRead reads up to ${VERSION}. Update DeltaRead.`,
    );
  }
  if (view.getUint32(OFFSETS.checksum, true) !== checksum(bytes.subarray(OFFSETS.headerLength))) {
    throw damaged('its checksum does not match');
  }
  // Only DeltaRead writes this file, so the checksum vouches for the header and the browser needs no schema.
  const forwardAt = OFFSETS.header + view.getUint32(OFFSETS.headerLength, true);
  const header = JSON.parse(new TextDecoder().decode(bytes.subarray(OFFSETS.header, forwardAt))) as Header;
  const backwardAt = forwardAt + header.toFollowup.byteCount;
  return {
    toFollowup: readField(header.toFollowup, bytes.subarray(forwardAt, backwardAt)),
    toBaseline: readField(header.toBaseline, bytes.subarray(backwardAt)),
    quality: header.quality,
  };
}
