/** @type {import('next').NextConfig} */
const config = {
  poweredByHeader: false,
  // `npm run typecheck` does this, and the first start need not wait for it.
  typescript: { ignoreBuildErrors: true },
  serverExternalPackages: ['@prisma/client'],
  headers: async () => [
    {
      source: '/:path*',
      headers: [
        // WebAssembly gets threads only on an isolated page.
        { key: 'Cross-Origin-Opener-Policy', value: 'same-origin' },
        { key: 'Cross-Origin-Embedder-Policy', value: 'require-corp' },
        { key: 'Cross-Origin-Resource-Policy', value: 'same-origin' },
        { key: 'X-Content-Type-Options', value: 'nosniff' },
        { key: 'X-Frame-Options', value: 'DENY' },
        { key: 'Referrer-Policy', value: 'same-origin' },
      ],
    },
  ],
  experimental: { turbopackFileSystemCacheForBuild: true },
  turbopack: {
    root: import.meta.dirname,
    resolveAlias: {
      fs: { browser: './scripts/bundler/empty.js' },
      '@cornerstonejs/dicom-image-loader/htj2k':
        './node_modules/@cornerstonejs/dicom-image-loader/dist/esm/shared/decoders/decodeHTJ2K.js',
    },
    rules: {
      'registerComputeWorker.js': { loaders: ['./scripts/bundler/no-compute-worker.cjs'] },
      'decodeHTJ2K.js': { loaders: ['./scripts/bundler/free-htj2k-decoder.cjs'] },
    },
  },
};

export default config;
