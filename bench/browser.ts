import assert from 'node:assert/strict';
import { type Browser, chromium, type Page } from '@playwright/test';
import { writeFragment } from '../lib/scenario/link';
import type { ScenarioInput } from '../lib/scenario/schema';
import { findChromium } from '../scripts/find-chromium';
import { run } from '../scripts/run-command';
import { startHost } from './static-host';

export const LINE = { bitsPerSecond: 10e6, roundTripMs: 20 };

export interface Site {
  browser: Browser;
  host: Awaited<ReturnType<typeof startHost>>;
}

export async function withSite<Result>(use: (site: Site) => Promise<Result>): Promise<Result> {
  run('npm', ['run', '--silent', 'build']);
  const host = await startHost('out', LINE);
  const browser = await chromium.launch({ executablePath: findChromium(), args: ['--disable-background-networking'] });
  try {
    return await use({ browser, host });
  } finally {
    await browser.close();
    host.close();
  }
}

/** A page with nothing cached or stored. */
export async function withPage<Result>({ browser }: Site, use: (page: Page) => Promise<Result>): Promise<Result> {
  const page = await browser.newPage({ viewport: { width: 1440, height: 900 } });
  try {
    return await use(page);
  } finally {
    await page.close();
  }
}

export const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });

/** Opens a scenario by its link, and waits until a run would have nothing more to download. */
export function withScenario<Result>(site: Site, input: ScenarioInput, use: (page: Page) => Promise<Result>) {
  return withPage(site, async (page) => {
    await page.goto(`${site.host.url}#${await writeFragment({ input }, () => undefined)}`);
    await page.getByText('tokens on every call').waitFor();
    await page.getByLabel('Speed').selectOption('Instant');
    return use(page);
  });
}

export const stoppingAt = (limit: number) => ({ 'max-steps': { limit } });

/** The page's time at which the verdict has been painted for a run of this many steps. */
export function verdictShown(page: Page, steps: number): Promise<number> {
  return page.evaluate(async (steps) => {
    const pattern = new RegExp(`\\b${steps}\\b`);
    while (!pattern.test(document.querySelector('[aria-label=Verdict] h2')?.textContent?.replace(',', '') ?? '')) {
      if (performance.now() > 120_000) throw new Error(`No verdict came for step ${steps}.`);
      await new Promise(requestAnimationFrame);
    }
    await new Promise((painted) => setTimeout(painted));
    return performance.now();
  }, steps);
}

/** From the first key or click of `act` to the time that `done` gives, on the page's clock. */
export async function millisecondsOf(page: Page, act: () => Promise<unknown>, done: () => Promise<number>) {
  const began = await page.evaluateHandle(() => {
    const first = { at: Number.NaN };
    for (const type of ['keydown', 'click']) {
      addEventListener(type, ({ timeStamp }) => (first.at ||= timeStamp), { once: true, capture: true });
    }
    return first;
  });
  const [endedAt] = await Promise.all([done(), act()]);
  return endedAt - (await began.evaluate(({ at }) => at));
}

interface TraceEvent {
  name: string;
  tid: number;
  dur?: number;
  args?: { name?: string };
}

/** The longest task on the page's main thread during `work`, in milliseconds, from Chromium's own trace. */
export async function longestTask({ browser }: Site, page: Page, work: () => Promise<unknown>): Promise<number> {
  await browser.startTracing(page, { categories: ['disabled-by-default-devtools.timeline'] });
  await work();
  const { traceEvents }: { traceEvents: TraceEvent[] } = JSON.parse(String(await browser.stopTracing()));
  const mainThreads = traceEvents.filter(({ args }) => args?.name === 'CrRendererMain').map(({ tid }) => tid);
  const tasks = traceEvents.filter(({ name, tid }) => name === 'RunTask' && mainThreads.includes(tid));
  assert(tasks.length > 0, 'The trace holds no tasks.');
  return tasks.reduce((longest, { dur = 0 }) => Math.max(longest, dur), 0) / 1000;
}
