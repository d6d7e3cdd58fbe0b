import assert from 'node:assert/strict';
import type { Page } from '@playwright/test';
import { LIMITS } from '../lib/core/limits';
import {
  button,
  LINE,
  longestTask,
  millisecondsOf,
  type Site,
  stoppingAt,
  verdictShown,
  withPage,
  withScenario,
  withSite,
} from './browser';
import type { Figure } from './figure';
import { median, medianOf } from './median';
import { wanderer } from './wanderer';
import { resultOf, SEARCH_TOOL } from './workload';

const CPU_SLOWDOWN = 4;
const OPENINGS = 5;
const DRAGS = 7;
const REPEATS = 3;

/** Runs in the page: presses Run as soon as it is there, and gives the time at which step 1 has been painted. */
async function firstStep(): Promise<{ runAt: number; stepAt: number }> {
  let runAt = 0;
  while (!document.querySelector('[aria-label="Step 1: details"]') && performance.now() < 60_000) {
    const run = !runAt && [...document.querySelectorAll('button')].find(({ textContent }) => textContent === 'Run');
    if (run) {
      runAt = performance.now();
      run.click();
    }
    await new Promise(requestAnimationFrame);
  }
  await new Promise((painted) => setTimeout(painted));
  return { runAt, stepAt: performance.now() };
}

function spin(): number {
  const startedAt = performance.now();
  let sum = 0;
  for (let turn = 0; turn < 2e7; turn++) sum += Math.sqrt(turn);
  return sum && performance.now() - startedAt;
}

async function slowCpu(page: Page) {
  const session = await page.context().newCDPSession(page);
  const setRate = (rate: number) => session.send('Emulation.setCPUThrottlingRate', { rate });
  await setRate(CPU_SLOWDOWN);
  return () => setRate(1);
}

function openOnce(site: Site) {
  return withPage(site, async (page) => {
    const restoreCpu = await slowCpu(page);
    const before = site.host.sent.bytes;
    await page.goto(site.host.url, { waitUntil: 'commit' });
    const { runAt, stepAt } = await page.evaluate(firstStep);
    const bytes = site.host.sent.bytes - before;
    const [worker] = page.workers();
    assert(worker, 'The page started no worker.');
    const spins = async () => [await page.evaluate(spin), await worker.evaluate(spin)] as const;
    const [slowPage, slowWorker] = await spins();
    await restoreCpu();
    const [fastPage, fastWorker] = await spins();
    return { runAt, stepAt, bytes, pageSlowed: slowPage / fastPage, workerSlowed: slowWorker / fastWorker };
  });
}

export async function opening(site: Site): Promise<Figure[]> {
  const openings: Awaited<ReturnType<typeof openOnce>>[] = [];
  while (openings.length < OPENINGS) openings.push(await openOnce(site));
  const middle = (key: keyof (typeof openings)[number]) => median(openings.map((each) => each[key]));
  const line = `${LINE.bitsPerSecond / 1e6} Mbit/s, CPU slowed ${CPU_SLOWDOWN} times`;
  return [
    { name: `From opening to the first step (${line})`, value: middle('stepAt') / 1000, unit: 's', atMost: 3 },
    { name: 'Of that, until Run can be pressed', value: middle('runAt') / 1000, unit: 's' },
    { name: 'Downloaded by the first step', value: middle('bytes') / 1000, unit: 'kB' },
    { name: 'How much the main thread was really slowed', value: middle('pageSlowed'), unit: 'times' },
    { name: 'And the worker', value: middle('workerSlowed'), unit: 'times' },
  ];
}

/** The slider's last two stops are 500 and 1,000, and each move runs the whole run again. */
export function dragging(site: Site): Promise<Figure[]> {
  return withScenario(site, wanderer(1, stoppingAt(1000)), async (page) => {
    await Promise.all([verdictShown(page, 1000), button(page, 'Run').click()]);
    await page.getByLabel('Max steps slider').focus();
    const move = (key: string, steps: number) =>
      millisecondsOf(
        page,
        () => page.keyboard.press(key),
        () => verdictShown(page, steps),
      );
    const [down, up]: [number[], number[]] = [[], []];
    while (up.length < DRAGS) {
      down.push(await move('ArrowLeft', 500));
      up.push(await move('ArrowRight', 1000));
    }
    return [
      { name: 'Max steps from 1,000 to 500, until the verdict shows', value: median(down), unit: 'ms', atMost: 250 },
      { name: 'And back up to 1,000', value: median(up), unit: 'ms', atMost: 250 },
    ];
  });
}

/** The wheel turns all the while that the steps stream, and then the whole length is crossed in jumps. */
export function streaming(site: Site): Promise<number> {
  return withScenario(site, wanderer(1, stoppingAt(10_000)), (page) =>
    longestTask(site, page, async () => {
      await button(page, 'Run').click();
      await page.mouse.move(720, 700);
      const ended = verdictShown(page, 10_000);
      for (let turn = 0; !(await Promise.race([ended, page.waitForTimeout(50)])); turn++) {
        await page.mouse.wheel(0, turn % 2 ? 1e6 : -600);
      }
      for (let jump = 0; jump < 30; jump++) await page.mouse.wheel(0, -40_000);
      await page.waitForTimeout(200);
    }),
  );
}

export function openingResult(site: Site): Promise<number> {
  const line = resultOf(1, 1);
  const times = Math.floor(LIMITS.resultBytes / line.length);
  const tools = [{ ...SEARCH_TOOL, code: `return ${JSON.stringify(line)}.repeat(${times})` }];
  return withScenario(site, { ...wanderer(1, stoppingAt(1)), tools }, (page) =>
    longestTask(site, page, async () => {
      await button(page, 'Run').click();
      await button(page, 'Confirm and run').click();
      await verdictShown(page, 1);
      await button(page, 'Step 1: details').click();
      await button(page, 'Show the whole result').click();
      await page.getByText(`of ${(times * line.length).toLocaleString('en-US')}`).waitFor();
      await button(page, 'Further').click();
    }),
  );
}

export function benchPage(): Promise<Figure[]> {
  return withSite(async (site) => {
    const longest = async (during: string, measure: (site: Site) => Promise<number>): Promise<Figure> => ({
      name: `The longest main-thread task while ${during}`,
      value: await medianOf(REPEATS, () => measure(site)),
      unit: 'ms',
      atMost: 100,
    });
    return [
      ...(await opening(site)),
      ...(await dragging(site)),
      await longest('10,000 steps stream and scroll', streaming),
      await longest('a 10 MB result arrives and opens', openingResult),
    ];
  });
}
