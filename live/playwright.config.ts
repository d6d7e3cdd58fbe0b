import { defineConfig } from '@playwright/test';
import usual from '../playwright.config';

export default defineConfig({
  ...usual,
  testDir: '.',
  outputDir: '../.cache/live/results',
  // The server has one slot, and the tests read its state.
  workers: 1,
  timeout: 180_000,
  expect: { timeout: 90_000 },
  webServer: [usual.webServer ?? []].flat().map((server) => ({ ...server, cwd: '..' })),
});
