// Takes the pictures in docs/images from the built page. `npm run screenshots -- audit` retakes one walk-through.
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { chromium, type Page } from '@playwright/test';
import sharp from 'sharp';
import sirv from 'sirv';
import { LESSONS } from '../lib/lessons';
import { writeFragment } from '../lib/scenario/link';
import { readScenario } from '../lib/scenario/yaml/scenario-file';
import { findChromium } from './find-chromium';
import { startProxyDemo } from './proxy-demo';
import { sampleClass } from './sample-class';

const press = (page: Page, name: string | RegExp) => page.getByRole('button', { name, exact: true }).first().click();
const field = (page: Page, name: string) => page.getByLabel(name, { exact: true });
const shows = (page: Page, text: string | RegExp) => page.getByText(text).filter({ visible: true }).first().waitFor();

async function shoot(page: Page, name: string, of: Pick<Page, 'screenshot'> = page): Promise<void> {
  await page.mouse.move(0, 0);
  const picture = await of.screenshot({ animations: 'disabled' });
  await sharp(picture).png({ palette: true, colours: 128, dither: 0 }).toFile(`docs/images/${name}.png`);
}

async function runAtOnce(page: Page, ending: string): Promise<void> {
  await field(page, 'Speed').selectOption('Instant');
  await press(page, 'Run');
  await shows(page, ending);
}

const WALKS: Record<string, (page: Page) => Promise<void>> = {
  async playground(page) {
    await page.goto('./');
    await runAtOnce(page, 'Stopped at step 5');
    await shoot(page, 'playground');
  },

  async lessons(page) {
    await page.goto('./?screen=lessons&lesson=missing-order');
    await runAtOnce(page, 'Not solved yet');
    await shoot(page, 'lesson');
  },

  async class(page) {
    const { sent, replies } = await sampleClass(LESSONS.slice(0, 4), 5);
    await page.setViewportSize({ width: 1280, height: 1100 });
    await page.goto('./?screen=lessons');
    await press(page, 'Mark a class');
    await field(page, 'The link that you sent').fill(sent);
    await field(page, 'The links that came back').fill(replies);
    await shows(page, 'Commonest wrong ideas');
    await field(page, 'The links that came back').evaluate((box) => box.scrollTo(0, 0));
    await shoot(page, 'class-marks', page.getByRole('dialog'));
  },

  async tune(page) {
    const { input } = readScenario(readFileSync('docs/examples/orders.yaml', 'utf8'));
    await page.goto(`./?screen=tune#${await writeFragment({ input }, () => undefined)}`);
    await press(page, 'Run the experiment');
    await shows(page, /beats|No clear winner/);
    await shoot(page, 'tune');
  },

  async audit(page) {
    await page.goto('./?screen=audit');
    await press(page, 'Try a sample log');
    await shows(page, 'Costliest results');
    await shoot(page, 'audit');
    await press(page, 'Try limits on these runs');
    await page.getByRole('img', { name: /catches against false stops/ }).waitFor();
    await page.getByRole('row').nth(1).getByRole('button').first().click();
    await shows(page, 'It would stop at step');
    await shoot(page, 'audit-run');
  },

  async proxy(page) {
    const demo = await startProxyDemo();
    await page.goto(demo.page);
    await page.getByRole('button', { name: 'Approve', disabled: false }).waitFor();
    await shoot(page, 'proxy');
    await demo.close();
  },
};

const wanted = process.argv.slice(2);
const unknown = wanted.find((name) => !(name in WALKS));
if (unknown) throw new Error(`There is no walk-through "${unknown}". Choose from: ${Object.keys(WALKS).join(', ')}.`);

const server = createServer(sirv('out')).listen(0, '127.0.0.1');
await once(server, 'listening');
const browser = await chromium.launch({ executablePath: findChromium() });
try {
  for (const [name, walk] of Object.entries(WALKS)) {
    if (wanted.length > 0 && !wanted.includes(name)) continue;
    const page = await browser.newPage({
      baseURL: `http://127.0.0.1:${(server.address() as AddressInfo).port}/`,
      viewport: { width: 1280, height: 760 },
      reducedMotion: 'reduce',
      serviceWorkers: 'block',
    });
    await walk(page);
    await page.close();
  }
} finally {
  await browser.close();
  server.close();
}
