import type { WasmCodec } from '@/lib/formats/frames/wasm-codecs';
import { Refusal } from '../refusal';

export const IMPLICIT_LITTLE = '1.2.840.10008.1.2';
export const EXPLICIT_LITTLE = '1.2.840.10008.1.2.1';
export const DEFLATED = '1.2.840.10008.1.2.1.99';
export const EXPLICIT_BIG = '1.2.840.10008.1.2.2';

export interface TransferSyntax {
  codec: 'native' | 'rle' | 'jpegLossless' | 'jpegExtended' | WasmCodec;
  /** `maybe`: the syntax allows both, and the file's own flag decides. */
  lossy?: 'always' | 'maybe';
}

const JPEG = '1.2.840.10008.1.2.4';

const SYNTAXES = new Map<string, TransferSyntax>([
  [IMPLICIT_LITTLE, { codec: 'native' }],
  [EXPLICIT_LITTLE, { codec: 'native' }],
  [DEFLATED, { codec: 'native' }],
  [EXPLICIT_BIG, { codec: 'native' }],
  ['1.2.840.10008.1.2.1.98', { codec: 'native' }],
  ['1.2.840.10008.1.2.5', { codec: 'rle' }],
  [`${JPEG}.50`, { codec: 'jpeg8', lossy: 'always' }],
  [`${JPEG}.51`, { codec: 'jpegExtended', lossy: 'always' }],
  [`${JPEG}.57`, { codec: 'jpegLossless' }],
  [`${JPEG}.70`, { codec: 'jpegLossless' }],
  [`${JPEG}.80`, { codec: 'jpegLs' }],
  [`${JPEG}.81`, { codec: 'jpegLs', lossy: 'maybe' }],
  [`${JPEG}.90`, { codec: 'jpeg2000' }],
  [`${JPEG}.91`, { codec: 'jpeg2000', lossy: 'maybe' }],
  [`${JPEG}.201`, { codec: 'htj2k' }],
  [`${JPEG}.202`, { codec: 'htj2k' }],
  [`${JPEG}.203`, { codec: 'htj2k', lossy: 'maybe' }],
]);

const REFUSED: [RegExp, string][] = [
  [/\.4\.5[34]$/, 'the retired JPEG Spectral Selection'],
  [/\.4\.5[56]$/, 'the retired JPEG Full Progression'],
  [/\.4\.(5[289]|6\d)$/, 'a retired JPEG process'],
  [/\.4\.9[23]$/, 'JPEG 2000 Part 2'],
  [/\.4\.11[012]$/, 'JPEG XL'],
];

export const lossiness = (uid: string): TransferSyntax['lossy'] => SYNTAXES.get(uid)?.lossy;

export function transferSyntax(uid: string): TransferSyntax {
  const syntax = SYNTAXES.get(uid);
  if (syntax) return syntax;
  const name = REFUSED.find(([pattern]) => pattern.test(uid))?.[1];
  throw new Refusal(
    `its transfer syntax, ${name ? `${name} (${uid})` : uid}, is not supported; export it uncompressed`,
  );
}
