// Makes sure that the browser tests have a Chromium: the user's own, else Playwright's, else (as root) Debian's.
import { spawnSync } from 'node:child_process';
import { chromium } from '@playwright/test';
import { findChromium } from './find-chromium';

const DOWNLOAD_TIMEOUT_MS = 180_000;

function succeeds(command: string, args: string[], timeout?: number): boolean {
  const env = { ...process.env, DEBIAN_FRONTEND: 'noninteractive' };
  return spawnSync(command, args, { stdio: 'inherit', env, timeout }).status === 0;
}

/** A download can be whole and still lack the system libraries that it needs. */
function playwrightsStarts(): Promise<boolean> {
  return chromium.launch().then(
    (browser) => browser.close().then(() => true),
    () => false,
  );
}

async function getPlaywrights(): Promise<boolean> {
  if (await playwrightsStarts()) return true;
  const install = ['node_modules/@playwright/test/cli.js', 'install', '--only-shell', 'chromium'];
  return succeeds(process.execPath, install, DOWNLOAD_TIMEOUT_MS) && playwrightsStarts();
}

function getDebians(): boolean {
  if (process.getuid?.() !== 0) return false;
  console.log("Playwright's Chromium is not to be had here. Installing Debian's.");
  // One source that cannot be reached fails the update, and may not be the one that has Chromium.
  succeeds('apt-get', ['update', '-qq']);
  return succeeds('apt-get', ['install', '-qq', '--yes', '--no-install-recommends', 'chromium']);
}

if (!(findChromium() || (await getPlaywrights()) || getDebians())) {
  console.error('The browser tests need Chromium or Chrome. Put one on PATH, or set CHROMIUM_PATH to its program.');
  process.exitCode = 1;
}
