// The image loader makes a decoder in WebAssembly memory for each frame and never frees it: 0.75 MB lost a slice.
const MADE = 'const decoder = new local.codec.HTJ2KDecoder();';

/** @type {(source: string) => string} */
module.exports = (source) => {
  if (!source.includes(MADE))
    throw new Error('decodeHTJ2K.js has changed. See whether it now frees its decoder.');
  return source.replace(MADE, `local.decoder.delete(); ${MADE} local.decoder = decoder;`);
};
