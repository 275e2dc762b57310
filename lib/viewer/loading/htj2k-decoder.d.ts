// The loader's own decoder, without the seven others that its index brings. next.config.js points this name at it.
declare module '@cornerstonejs/dicom-image-loader/htj2k' {
  export function initialize(): Promise<void>;
  export default function decode(
    codestream: Uint8Array,
    imageInfo: { bytesPerPixel: number },
  ): Promise<{ pixelData: ArrayBufferView; columns: number; rows: number }>;
}
