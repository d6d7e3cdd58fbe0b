// Each step of a run in the page, and straight after it the same request on bare wllama, on real weights.
import assert from 'node:assert/strict';
import { chromium, type Page } from '@playwright/test';
import { stringifyJson } from '../lib/core/json';
import { sumOf } from '../lib/core/sum';
import { ALL_OFF } from '../lib/guards/registry';
import { LOAD_SETTINGS } from '../lib/models/browser/llama-cpp';
import { writeFragment } from '../lib/scenario/link';
import { failingLookUp } from '../live/browser-scenarios';
import { findBrowserModel } from '../live/setup';
import { findChromium } from '../scripts/find-chromium';
import { button, longestTask, type Site, withSite } from './browser';
import type { Figure } from './figure';

const STEPS = 10;
const WLLAMA = 'node_modules/@wllama/wllama/esm';
const PATIENT = { timeout: 600_000 };

const BARE_PAGE = `<input type="file"><script type="module">
  import { Wllama } from './index.js';
  const wllama = new Wllama({ default: './wasm/wllama.wasm' }, { suppressNativeLog: true });
  window.load = (settings) => wllama.loadModel([...document.querySelector('input').files], settings);
  window.complete = (request) => wllama.createChatCompletion({ ...request, onData() {} });
</script>`;

/** Keeps what passes between the engine and wllama's worker: the latest request, and its count of tokens. */
const EAVESDROP = `{
  const post = Worker.prototype.postMessage;
  const jsonIn = (bytes) => /\\{"[^\\0]*\\}/.exec(new TextDecoder().decode(bytes.slice()))?.[0] ?? '';
  self.heard = { replies: [] };
  const listen = ({ data: { result } }) => {
    const usage = result instanceof Uint8Array && /"cached_tokens":(\\d+)/.exec(jsonIn(result));
    if (usage) heard.replies.push({ cached: +usage[1], input: +/"prompt_tokens":(\\d+)/.exec(usage.input)[1] });
  };
  Worker.prototype.postMessage = function (message, ...rest) {
    if (message.args?.[0] === 'completion') heard.request = jsonIn(message.args[1]);
    this.addEventListener('message', listen);
    return post.call(this, message, ...rest);
  };
}`;

interface Heard {
  request: string;
  replies: { input: number; cached: number }[];
}

async function openBare(page: Page, origin: string, file: string): Promise<void> {
  await page.route(`${origin}bare/**`, (route) => {
    const name = route.request().url().split('/bare/')[1];
    return route.fulfill(name ? { path: `${WLLAMA}/${name}` } : { body: BARE_PAGE, contentType: 'text/html' });
  });
  await page.goto(`${origin}bare/`);
  await page.setInputFiles('input', file);
  await page.evaluate(`load(${stringifyJson(LOAD_SETTINGS)})`);
}

async function openReins(page: Page, origin: string, file: string) {
  const input = { ...failingLookUp, guards: { ...ALL_OFF, 'max-steps': { limit: STEPS + 1 } } };
  await page.goto(`${origin}#${await writeFragment({ input }, () => undefined)}`);
  await button(page, 'Step').click();
  const chooser = page.waitForEvent('filechooser');
  await button(page, 'Choose its file').click();
  await (await chooser).setFiles(file);
  const engine = page.workers().find((worker) => worker.url().includes('engine'));
  assert(engine, 'The engine has not started.');
  await engine.evaluate(EAVESDROP);
  await page.getByRole('dialog').getByRole('button', { name: 'Run' }).click({ timeout: 90_000 });
  return () => engine.evaluate<Heard>('heard');
}

/** Seconds on the clock, and of processor time in all the browser's processes, which a busy machine moves far less. */
async function timed({ browser }: Site, work: () => Promise<unknown>) {
  const session = await browser.newBrowserCDPSession();
  const cpuTime = async () =>
    sumOf((await session.send('SystemInfo.getProcessInfo')).processInfo, (each) => each.cpuTime);
  const [cpuBefore, before] = [await cpuTime(), performance.now()];
  await work();
  return { wall: (performance.now() - before) / 1000, cpu: (await cpuTime()) - cpuBefore };
}

async function measure(site: Site, page: Page, bare: Page, file: string): Promise<Figure[]> {
  await openBare(bare, site.host.url, file);
  const heard = await openReins(page, site.host.url, file);
  const paused = (step: number) =>
    page.waitForFunction(
      (wanted) => {
        const canContinue = [...document.querySelectorAll('button')].some((each) => each.textContent === 'Continue');
        return canContinue && document.querySelector(wanted);
      },
      `[aria-label="Step ${step}: details"]`,
      { ...PATIENT, polling: 50 },
    );
  async function takeStep(step: number): Promise<void> {
    await button(page, 'Step').dispatchEvent('click');
    await paused(step);
  }
  const repeatOnBare = async () => bare.evaluate(`complete(${(await heard()).request})`);

  // The first step loads the model and reads the whole prompt. Tracing slows a page, so the traced steps are not timed.
  const longest = await longestTask(site, page, async () => {
    await paused(1);
    await repeatOnBare();
    await takeStep(2);
  });
  await repeatOnBare();
  const steps: Record<'ours' | 'theirs', { wall: number; cpu: number }>[] = [];
  for (let step = 3; step <= STEPS; step++)
    steps.push({ ours: await timed(site, () => takeStep(step)), theirs: await timed(site, repeatOnBare) });

  const [before, last] = (await heard()).replies.slice(-2);
  assert(before && last, 'No token counts were heard.');
  const figures = (['wall', 'cpu'] as const).flatMap((clock) => {
    const ours = sumOf(steps, (step) => step.ours[clock]) / steps.length;
    const theirs = sumOf(steps, (step) => step.theirs[clock]) / steps.length;
    const kind = clock === 'wall' ? 'on the clock' : 'of processor time';
    return [
      { name: `A step in the page, ${kind}`, value: ours, unit: 's' },
      { name: `The same request on bare wllama, ${kind}`, value: theirs, unit: 's' },
      {
        name: `What the page adds, ${kind}`,
        value: 100 * (ours / theirs - 1),
        unit: '%',
        ...(clock === 'wall' && { atMost: 10 }),
      },
    ];
  });
  return [
    ...figures,
    { name: `Tokens in the request of step ${STEPS}`, value: last.input, unit: 'tokens' },
    { name: 'Of those, read anew', value: last.input - last.cached, unit: 'tokens', atMost: last.input - before.input },
    { name: 'Longest main-thread task, while the model loads and replies', value: longest, unit: 'ms', atMost: 100 },
  ];
}

export async function benchBrowserModel(): Promise<Figure[]> {
  const file = await findBrowserModel();
  return withSite(async ({ host }) => {
    // A profile on disk: a private one has no room for real weights.
    const context = await chromium.launchPersistentContext('', {
      executablePath: findChromium(),
      args: ['--disable-background-networking'],
      serviceWorkers: 'block',
    });
    try {
      const browser = context.browser();
      assert(browser, 'The browser has not started.');
      return await measure({ browser, host }, await context.newPage(), await context.newPage(), file);
    } finally {
      await context.close();
    }
  });
}
