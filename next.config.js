import cornerstoneEdits from './scripts/bundler/cornerstone-edits.cjs';

/** @type {import('next').NextConfig} */
const config = {
  poweredByHeader: false,
  // `npm run typecheck` does this, and the first start need not wait for it.
  typescript: { ignoreBuildErrors: true },
  serverExternalPackages: ['@prisma/client'],
  experimental: {
    turbopackFileSystemCacheForBuild: true,
    // Loading every route at the start costs seconds, and memory for routes that nobody calls.
    preloadEntriesOnStart: false,
  },
  turbopack: {
    root: import.meta.dirname,
    resolveAlias: {
      fs: { browser: './scripts/bundler/empty.js' },
      zod: { browser: './lib/client/zod-without-eval.ts' },
      '@cornerstonejs/dicom-image-loader/htj2k':
        './node_modules/@cornerstonejs/dicom-image-loader/dist/esm/shared/decoders/decodeHTJ2K.js',
    },
    rules: Object.fromEntries(
      cornerstoneEdits.files.map((file) => [
        `**/node_modules/${file}`,
        { loaders: [{ loader: './scripts/bundler/cornerstone-edits.cjs', options: { file } }] },
      ]),
    ),
  },
};

export default config;
