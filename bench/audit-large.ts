import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, cpSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { type BrowserContext, chromium } from '@playwright/test';
import sirv from 'sirv';
import { LIMITS } from '../lib/core/limits';
import { sum } from '../lib/core/sum';
import { buildCli } from '../scripts/build/bundles';
import { findChromium } from '../scripts/find-chromium';
import { run } from '../scripts/run-command';
import { inScratch, measured, recordedRuns } from './audit';
import type { Figure } from './figure';

const LAYOUTS = { JSONL: ['', '\n', ''], 'one JSON array': ['[', ',', ']'] } as const;

/** The recorded runs over and over, up to the limit of a log. Gives how many there are. */
function writeLargest(file: string, runs: string[], [open, between, close]: readonly [string, string, string]): number {
  writeFileSync(file, open);
  let [count, size] = [0, open.length + close.length];
  for (; ; count++) {
    const bytes = Buffer.from((count > 0 ? between : '') + runs[count % runs.length]);
    size += bytes.length;
    if (size > LIMITS.logBytes) break;
    appendFileSync(file, bytes);
  }
  appendFileSync(file, close);
  return count;
}

export function benchLargeAudit(dataFolder: string): Promise<Figure[]> {
  return inScratch(async (scratch) => {
    await buildCli(join(scratch, 'dist'));
    const file = join(scratch, 'large.json');
    return Object.entries(LAYOUTS).flatMap(([name, layout]) => {
      const count = writeLargest(file, recordedRuns(dataFolder), layout);
      const { seconds, megabytes, lines } = measured(join(scratch, 'dist/reins.js'), 'audit', file, '--json');
      assert.equal(lines.length, count);
      return [
        { name: `\`reins audit\` on 200 MB of ${count} runs, as ${name}`, value: seconds, unit: 's' },
        { name: 'Its peak resident memory', value: megabytes, unit: 'MB', atMost: 500 },
      ];
    });
  });
}

/** The longest time for which the page could not run a timer, from now until it is asked. */
function watchStalls() {
  const watch = { longest: 0, last: performance.now() };
  setInterval(() => {
    watch.longest = Math.max(watch.longest, performance.now() - watch.last);
    watch.last = performance.now();
  });
  return watch;
}

/** The resident megabytes of all the browser's processes together. */
async function memoryGauge(context: BrowserContext): Promise<() => number> {
  const session = await context.browser()?.newBrowserCDPSession();
  assert(session);
  const ids = (await session.send('SystemInfo.getProcessInfo')).processInfo.map(({ id }) => id).join();
  return () => sum(execFileSync('ps', ['-o', 'rss=', '-p', ids], { encoding: 'utf8' }).split('\n').map(Number)) / 1024;
}

export function benchAuditPage(dataFolder: string): Promise<Figure[]> {
  run('npm', ['run', '--silent', 'build']);
  return inScratch(async (scratch) => {
    const file = join(scratch, 'large.jsonl');
    const count = writeLargest(file, recordedRuns(dataFolder), LAYOUTS.JSONL);
    cpSync('out', join(scratch, 'out'), { recursive: true });
    const server = createServer(sirv(join(scratch, 'out'))).listen(0, '127.0.0.1');
    await once(server, 'listening');
    // A profile on disk, as a user has: without one, all that is stored is kept in memory.
    const browser = await chromium.launchPersistentContext(join(scratch, 'profile'), {
      executablePath: findChromium(),
    });
    let sampler: NodeJS.Timeout | undefined;
    try {
      const page = await browser.newPage();
      await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/?screen=audit`);
      const [chooser] = await Promise.all([
        page.waitForEvent('filechooser'),
        page.getByRole('button', { name: 'Choose files' }).click(),
      ]);
      const watch = await page.evaluateHandle(watchStalls);
      const megabytes = await memoryGauge(browser);
      const idle = megabytes();
      let peak = idle;
      sampler = setInterval(() => {
        peak = Math.max(peak, megabytes());
      }, 100);
      const startedAt = performance.now();
      await chooser.setFiles(file);
      await page.getByRole('button', { name: 'Runs', exact: true }).click({ timeout: 600_000 });
      await page.getByText(`of ${count.toLocaleString('en-US')} runs`).waitFor({ timeout: 600_000 });
      const seconds = (performance.now() - startedAt) / 1000;
      // The table, the saved copy of the log and the first chart all come after the count.
      await page.waitForTimeout(3000);
      return [
        { name: 'The page, loading 200 MB of JSONL', value: seconds, unit: 's' },
        {
          name: "The browser's peak resident memory, above the empty screen's",
          value: peak - idle,
          unit: 'MB',
          atMost: 500,
        },
        {
          name: 'Its longest main-thread task meanwhile, at most',
          value: await watch.evaluate(({ longest }) => longest),
          unit: 'ms',
          atMost: 100,
        },
      ];
    } finally {
      clearInterval(sampler);
      await browser.close();
      server.close();
    }
  });
}
