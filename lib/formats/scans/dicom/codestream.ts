import { Refusal } from '../refusal';
import type { PixelLayout } from './pixel-layout';

interface Codestream {
  columns: number;
  rows: number;
  components: number;
  bits: number;
}

/** Start-of-frame markers: baseline, extended, lossless and JPEG-LS. */
const FRAME_MARKERS = [0xc0, 0xc1, 0xc3, 0xf7];
const JPEG_2000_START = Buffer.from([0xff, 0x4f, 0xff, 0x51]);
const END = Buffer.from([0xff, 0xd9]);

function readJpeg(bytes: Buffer): Codestream | null {
  for (let at = 2; at + 10 <= bytes.length && bytes[at] === 0xff;) {
    if (FRAME_MARKERS.includes(bytes[at + 1])) {
      const [rows, columns] = [bytes.readUInt16BE(at + 5), bytes.readUInt16BE(at + 7)];
      return { bits: bytes[at + 4], rows, columns, components: bytes[at + 9] };
    }
    at += bytes[at + 1] === 0xff ? 1 : 2 + bytes.readUInt16BE(at + 2);
  }
  return null;
}

function readJpeg2000(bytes: Buffer): Codestream | null {
  // Some archives wrap the codestream in a JP2 file.
  const at = bytes.indexOf(JPEG_2000_START);
  if (at < 0 || at + 43 > bytes.length) return null;
  return {
    columns: bytes.readUInt32BE(at + 8) - bytes.readUInt32BE(at + 16),
    rows: bytes.readUInt32BE(at + 12) - bytes.readUInt32BE(at + 20),
    components: bytes.readUInt16BE(at + 40),
    bits: (bytes[at + 42] & 0x7f) + 1,
  };
}

/**
 * Checks a compressed frame before a codec sees it, and gives its bits per sample. Codecs allocate whatever
 * size the frame claims, and some fill in a frame that ends early without a word.
 */
export function checkCodestream(bytes: Buffer, layout: PixelLayout): number {
  const stream = bytes[0] === 0xff && bytes[1] === 0xd8 ? readJpeg(bytes) : readJpeg2000(bytes);
  if (!stream) throw new Refusal('its compressed pixel data is damaged');
  if (stream.columns !== layout.columns || stream.rows !== layout.rows || stream.components !== 1) {
    throw new Refusal('its compressed image has another size than its header declares');
  }
  if (stream.bits < 2 || stream.bits > 16)
    throw new Refusal(`its compressed image has ${stream.bits} bits a pixel`);
  if (!bytes.subarray(-16).includes(END)) throw new Refusal('its compressed pixel data is truncated');
  return stream.bits;
}
