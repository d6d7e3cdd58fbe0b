import which from 'which';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable'];

/** The browser that CHROMIUM_PATH names, or else one on PATH. Undefined leaves the choice to Playwright. */
export function findChromium(): string | undefined {
  return process.env.CHROMIUM_PATH || NAMES.flatMap((name) => which.sync(name, { nothrow: true }) ?? [])[0];
}
