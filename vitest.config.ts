import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  resolve: { alias: { '@': import.meta.dirname } },
  test: {
    include: ['{lib,workers,components,prisma,scripts}/**/*.test.ts'],
    // The default leaves a core idle. Each worker may hold a database and scans, hence the cap.
    maxWorkers: Math.min(4, availableParallelism()),
    // Loading the server's modules anew for each file would take a third of the time.
    isolate: false,
    setupFiles: ['lib/testing/seed-properties.ts'],
    expect: { poll: { timeout: 60_000 } },
    restoreMocks: true,
    unstubEnvs: true,
    // Generous, because no test measures speed: that belongs to bench/.
    testTimeout: 300_000,
    hookTimeout: 300_000,
  },
});
