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

function decode(bytes: Uint8Array): string {
  const wide = encodingOf(bytes);
  if (wide) return iconv.decode(bytes, wide);
  try {
    return new TextDecoder('utf-8', { fatal: true }).decode(bytes);
  } catch {
    // Not TextDecoder: some Node releases read Windows-1252 as Latin-1 and lose quotes and dashes.
    return iconv.decode(bytes, 'windows-1252');
  }
}

/** UTF-8, UTF-16 or Windows-1252 text, with LF line ends and without marks or a DOS end-of-file byte. */
export function decodeText(bytes: Uint8Array): string {
  const text = decode(bytes)
    .replaceAll('\uFEFF', '')
    .replace(/\r*\n|\r/g, '\n');
  return text.endsWith('\x1a') ? text.slice(0, -1) : text;
}
