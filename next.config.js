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
  webpack(webpack, { isServer }) {
    // The image codecs mention fs in branches that only Node takes.
    if (!isServer) webpack.resolve.fallback = { ...webpack.resolve.fallback, fs: false };
    return webpack;
  },
};

export default config;
