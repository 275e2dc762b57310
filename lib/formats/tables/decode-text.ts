import { isUtf8 } from 'node:buffer';
import iconv from 'iconv-lite';

function encodingOf(bytes: Uint8Array): 'utf-16le' | 'utf-16be' | null {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return 'utf-16le';
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return 'utf-16be';
  // Without a mark, UTF-16 shows as zeros in every other byte of a Latin header.
  const start = bytes.subarray(0, 200);
  const zeros = (parity: number): number => start.filter((byte, i) => byte === 0 && i % 2 === parity).length;
  if (zeros(1) > start.length / 4) return 'utf-16le';
  return zeros(0) > start.length / 4 ? 'utf-16be' : null;
}

/** Line by line, since a file that two programs wrote to can hold both encodings. */
function decodeNarrow(bytes: Buffer): string {
  if (isUtf8(bytes)) return bytes.toString();
  const body = bytes.subarray(bytes.toString('hex', 0, 3) === 'efbbbf' ? 3 : 0);
  // Latin-1 keeps each byte as one character, so this finds the rest of each line that is not ASCII.
  return body.toString('latin1').replace(/[\x80-\xff][^\r\n]*/g, (rest) => {
    const line = Buffer.from(rest, 'latin1');
    // Not TextDecoder: some Node releases read Windows-1252 as Latin-1 and lose quotes and dashes.
    return isUtf8(line) ? line.toString() : iconv.decode(line, 'windows-1252');
  });
}

/** UTF-8, UTF-16 or Windows-1252 text, with LF line ends and without marks or a DOS end-of-file byte. */
export function decodeText(bytes: Uint8Array): string {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  const wide = encodingOf(bytes);
  const text = (wide ? iconv.decode(buffer, wide) : decodeNarrow(buffer))
    .replaceAll('\uFEFF', '')
    .replace(/\r{1,3}\n|\r/g, '\n');
  return text.endsWith('\x1a') ? text.slice(0, -1) : text;
}

/** A database export may hold a stray NUL; a binary file holds many control characters. */
export function looksBinary(text: string): boolean {
  const start = text.slice(0, 8192);
  const controls = [...start].filter((character) => character < '\t').length;
  return controls > Math.max(2, start.length / 200);
}
