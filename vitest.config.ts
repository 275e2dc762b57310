import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    include: ['{lib,workers,components,prisma,scripts}/**/*.test.ts'],
    // Generous, because no test measures speed: that belongs to bench/.
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
