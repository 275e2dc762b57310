import { defineConfig } from '@playwright/test';
import { browserOnPath } from './scripts/browser.js';

export default defineConfig({
  testDir: 'e2e',
  // A test keeps a server and a browser busy in turn, so two fit on two cores.
  workers: 2,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  // Generous, because no test measures speed: that belongs to bench/.
  timeout: 600_000,
  expect: { timeout: 60_000 },
  use: {
    viewport: { width: 1366, height: 768 },
    actionTimeout: 60_000,
    screenshot: 'only-on-failure',
    launchOptions: {
      executablePath: browserOnPath(),
      args: ['--enable-unsafe-webgpu', '--enable-unsafe-swiftshader', '--use-angle=swiftshader-webgl'],
    },
  },
});
