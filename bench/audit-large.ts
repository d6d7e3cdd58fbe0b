import assert from 'node:assert/strict';
import { once } from 'node:events';
import { appendFileSync, cpSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { chromium } from '@playwright/test';
import sirv from 'sirv';
import { LIMITS } from '../lib/core/limits';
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
    try {
      const page = await browser.newPage();
      await page.goto(`http://127.0.0.1:${(server.address() as AddressInfo).port}/?screen=audit`);
      const [chooser] = await Promise.all([
        page.waitForEvent('filechooser'),
        page.getByRole('button', { name: 'Choose files' }).click(),
      ]);
      const watch = await page.evaluateHandle(watchStalls);
      const startedAt = performance.now();
      await chooser.setFiles(file);
      await page.getByText(`of ${count.toLocaleString('en-US')} runs`).waitFor({ timeout: 600_000 });
      return [
        { name: 'The page, loading 200 MB of JSONL', value: (performance.now() - startedAt) / 1000, unit: 's' },
        {
          name: 'Its longest main-thread task meanwhile, at most',
          value: await watch.evaluate(({ longest }) => longest),
          unit: 'ms',
        },
      ];
    } finally {
      await browser.close();
      server.close();
    }
  });
}
