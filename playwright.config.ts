import { defineConfig } from '@playwright/test';
import { findChromium } from './scripts/find-chromium';

/** Chromium builds its toolbar from web pages for every new window, which takes as long as loading Reins does. */
const TOOLBAR = [
  'InitialWebUI',
  'PreloadTopChromeWebUI',
  'WebUIOmniboxAimPopup',
  'WebUIOmniboxFullPopup',
  'WebUIOmniboxPopup',
  'WebUIReloadButton',
];
/** Our list of disabled features replaces Playwright's, so those of its entries that matter here are repeated. */
const PLAYWRIGHTS = ['AimEnabled', 'MediaRouter', 'NetworkTimeServiceQuerying', 'OptimizationHints', 'PaintHolding'];

export default defineConfig({
  testDir: 'e2e',
  fullyParallel: true,
  workers: 2,
  retries: 0,
  // Patience costs a passing test nothing, and a busy machine needs it.
  expect: { timeout: 15_000 },
  timeout: 60_000,
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  webServer: {
    // Any free port, so that two checkouts can test at once. Playwright puts the named group into the environment.
    command: 'node dist/reins.js serve --port 0',
    wait: { stdout: /(?<reins_url>http:\/\/127\.0\.0\.1:\d+\/)/ },
  },
  use: {
    baseURL: process.env.REINS_URL,
    // Or every test would download the whole site. The offline tests turn it back on.
    serviceWorkers: 'block',
    launchOptions: {
      executablePath: findChromium(),
      args: [
        '--disable-background-networking',
        '--disable-component-update',
        `--disable-features=${[...TOOLBAR, ...PLAYWRIGHTS, 'SpareRendererForSitePerProcess']}`,
        '--disable-quic',
        '--disable-sync',
        '--no-first-run',
      ],
    },
  },
});
