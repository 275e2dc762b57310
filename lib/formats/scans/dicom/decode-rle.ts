import { Refusal } from '../refusal';

const HEADER_BYTES = 64;

/** DICOM's RLE: one PackBits segment for each byte of a sample, the highest first. Gives little-endian samples. */
export function decodeRle(frame: Uint8Array, samples: number, bytesPerSample: number): Uint8Array {
  const damaged = new Refusal('its RLE data is damaged');
  const header = new DataView(frame.buffer, frame.byteOffset, frame.length);
  if (frame.length < HEADER_BYTES || header.getUint32(0, true) !== bytesPerSample) throw damaged;
  const decoded = new Uint8Array(samples * bytesPerSample);
  for (let segment = 0; segment < bytesPerSample; segment++) {
    let from = header.getUint32(4 + 4 * segment, true);
    const end = segment + 1 < bytesPerSample ? header.getUint32(8 + 4 * segment, true) : frame.length;
    if (from < HEADER_BYTES || end > frame.length) throw damaged;
    let to = bytesPerSample - 1 - segment;
    while (to < decoded.length && from < end) {
      const control = frame[from++];
      if (control < 128) {
        for (let n = 0; n <= control; n++, to += bytesPerSample) decoded[to] = frame[from++];
      } else if (control > 128) {
        const value = frame[from++];
        for (let n = control; n <= 256; n++, to += bytesPerSample) decoded[to] = value;
      }
    }
    if (to < decoded.length || from > end) throw damaged;
  }
  return decoded;
}
