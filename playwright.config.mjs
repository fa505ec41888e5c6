import { defineConfig } from '@playwright/test';
import { chromiumOptions } from './scripts/chromium.mjs';

export default defineConfig({
  testDir: 'test/browser',
  globalSetup: './test/support/scratch.ts',
  // Vitest runs beside it.
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 30_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  use: { actionTimeout: 30_000, launchOptions: chromiumOptions(), viewport: { width: 960, height: 560 } },
});
