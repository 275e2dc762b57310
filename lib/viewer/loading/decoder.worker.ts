import decodeHtj2k, { initialize } from '@cornerstonejs/dicom-image-loader/htj2k';
import extractMultipart from '@cornerstonejs/dicom-image-loader/wadors/extractMultipart';
import { expose, transfer } from 'comlink';
import { coarseSlice } from './coarse';
import type { Decoder } from './decoders';

const isReady = initialize();

const decoder: Decoder = {
  async decode({ body, contentType, columns, rows, step }) {
    const { pixelData: codestream } = extractMultipart(contentType, new Uint8Array(body));
    // The decoder would return a blurred image for a codestream that lacks its end.
    if (codestream.at(-2) !== 0xff || codestream.at(-1) !== 0xd9) throw new Error('The frame is cut short.');
    await isReady;
    const { pixelData: hu, ...image } = await decodeHtj2k(codestream, { bytesPerPixel: 2 });
    if (!(hu instanceof Int16Array) || image.columns !== columns || image.rows !== rows)
      throw new Error('The frame does not fit its scan.');
    const whole = step === 1 ? hu : coarseSlice(hu, columns, rows, step);
    return transfer({ hu, whole }, [...new Set([hu.buffer, whole.buffer])]);
  },
};

expose(decoder);
