/*
 * Cornerstone's modules as the browser gets them. DeltaRead draws with the stack viewport's CPU path, but
 * Cornerstone's index files bring every kind of viewport, vtk.js's WebGL and WebGPU, and a DICOM toolkit:
 * 2.6 MB of script to run before the first image. These edits leave those out. A name that is missing here
 * fails the build, and e2e/viewer.spec.ts checks the pixels.
 */
const CORE = '@cornerstonejs/core/dist/esm';
const LOADER = '@cornerstonejs/dicom-image-loader/dist/esm';

const LEFT_OUT = `function leftOut() { throw new Error('This part of Cornerstone is left out of the build.'); }`;

/** @type {(found: string, replacement: string) => (source: string) => string} */
const replacing = (found, replacement) => (source) => {
  if (!source.includes(found)) throw new Error(`Cornerstone no longer has "${found}". Review this edit.`);
  return source.replace(found, replacement);
};

const NEW_DECODER = 'const decoder = new local.codec.HTJ2KDecoder();';

/** @type {Record<string, (source: string) => string>} */
const EDITS = {
  [`${CORE}/index.js`]: () => `
    export * as Enums from './enums/index.js';
    export * as metaData from './metaData.js';
    export { default as RenderingEngine } from './RenderingEngine/RenderingEngine.js';
    export { setUseCPURendering } from './init.js';`,
  [`${CORE}/RenderingEngine/helpers/viewportTypeToViewportClass.js`]: () => `
    import StackViewport from '../StackViewport.js';
    ${LEFT_OUT}
    export const isRegisteredViewportType = (type) => type === 'stack';
    export const getViewportClassForInput = ({ type }) => (type === 'stack' ? StackViewport : leftOut());`,
  [`${CORE}/RenderingEngine/WebGLContextPool.js`]: () => `export default ${LEFT_OUT}`,
  [`${CORE}/RenderingEngine/TiledRenderingEngine.js`]: () => `export default ${LEFT_OUT}`,
  [`${CORE}/RenderingEngine/renderPasses/index.js`]: () =>
    `${LEFT_OUT} export { leftOut as createSharpeningRenderPass, leftOut as createSmoothingRenderPass };`,
  '@kitware/vtk.js/Rendering/Core/ColorTransferFunction/ColorMaps.json.js': () => 'export default [];',
  '@cornerstonejs/metadata/dist/esm/index.js': () => `
    import imageIdToURI from './utilities/imageIdToURI.js';
    export * as Enums from './enums/index.js';
    export * as metaData from './metaData.js';
    export const utilities = { imageIdToURI };`,
  '@cornerstonejs/metadata/dist/esm/enums/TransferSyntaxes.js': () => 'export default {};',
  '@cornerstonejs/utils/dist/esm/utilities/logging/index.js': replacing(
    "import { log } from 'dcmjs';",
    "import log from 'loglevel';",
  ),
  [`${LOADER}/imageLoader/wadors/extractMultipart.js`]: replacing(
    "import { Enums } from '@cornerstonejs/core';",
    "import ImageQuality from '@cornerstonejs/core/enums/ImageQualityStatus'; const Enums = { ImageQualityStatus: ImageQuality };",
  ),
  // Not for size: it makes a decoder in WebAssembly memory for each frame and never frees it, 0.75 MB a slice.
  [`${LOADER}/shared/decoders/decodeHTJ2K.js`]: replacing(
    NEW_DECODER,
    `local.decoder.delete(); ${NEW_DECODER} local.decoder = decoder;`,
  ),
};

/** @type {(this: { getOptions(): { file: string } }, source: string) => string} */
function edit(source) {
  return EDITS[this.getOptions().file](source);
}

module.exports = Object.assign(edit, { files: Object.keys(EDITS) });
