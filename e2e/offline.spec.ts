import { once } from 'node:events';
import { cpSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, join } from 'node:path';
import sirv from 'sirv';
import { withSecurityPolicy } from '../scripts/build/security-policy';
import {
  test as base,
  button,
  confirmAndRun,
  expect,
  field,
  modelAt,
  region,
  runAtOnce,
  switchTo,
  verdict,
} from './support';

const test = base.extend({
  /** A static host of the test's own, with a copy of the page in each folder that `publish` is given. */
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  host: async ({}, use, { outputDir }) => {
    const requests = [];
    const files = sirv(outputDir, { dev: true });
    const server = createServer((request, response) => {
      requests.push(request.url);
      files(request, response);
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    const close = () => server.close().closeAllConnections();
    const origin = `http://127.0.0.1:${server.address().port}`;
    function publish(path) {
      cpSync('out', join(outputDir, path), { recursive: true });
      return { address: origin + path, folder: join(outputDir, path) };
    }
    await use({ publish, close, requests });
    close();
  },
});

test.use({ serviceWorkers: 'allow' });
test.slow();

const SOON = { timeout: 30_000 };
const cacheNames = (page) => page.evaluate(() => caches.keys());
const goTo = (page, name) => page.getByRole('link', { name, exact: true }).click();

async function visit(page, address) {
  await page.goto(address);
  const controller = () => page.evaluate(() => navigator.serviceWorker.controller?.scriptURL);
  await expect.poll(controller, SOON).toBe(`${address}offline.js`);
}

async function playLesson(page) {
  await goTo(page, 'Lessons');
  await button(page, 'Start lesson 1').click();
  await runAtOnce(page);
  await expect(region(page, 'Result')).toContainText('Not solved yet');
}

/** Makes a published copy into another release, which has none of the old one's worker chunks. */
function reissue(folder) {
  const read = (name) => readFileSync(join(folder, name), 'utf8');
  const [, id] = /engine\.js\?v=(\w+)/.exec(read('offline.js'));
  const names = readdirSync(folder, { recursive: true }).filter((name) => /\.(js|html)$/.test(name));
  // A chunk's name changes with its contents.
  const changed = names.filter((name) => name.startsWith('_next') && read(name).includes(id));
  const renamed = (text) =>
    changed.reduce((each, name) => each.replaceAll(basename(name), `next-${basename(name)}`), text);
  for (const name of names) {
    const text = renamed(read(name))
      .replaceAll(id, 'next')
      .replace(/(["']\.|workers)\/chunks\//g, '$1/moved/');
    writeFileSync(join(folder, renamed(name)), text);
  }
  renameSync(join(folder, 'workers/chunks'), join(folder, 'workers/moved'));
  const html = read('index.html').replace(/<meta http-equiv[^>]*>/, '');
  writeFileSync(join(folder, 'index.html'), withSecurityPolicy(html).replace('<body>', '<body data-release="next">'));
}

test('after one visit, runs, lessons and the editor work with the host gone', async ({
  page,
  context,
  host,
  serve,
}) => {
  const { address } = host.publish('/course/reins/');
  const asked = [];
  context.on('request', (request) => asked.push(request.url()));
  await page.goto(`${address}?embed`);
  await runAtOnce(page);
  await expect(verdict(page)).toContainText('Stopped at step 5');
  expect(host.requests.join(), 'an embed installs nothing').not.toContain('offline.js');

  host.requests.length = 0;
  await visit(page, address);
  const firstAsked = (part) => host.requests.findIndex((url) => url.includes(part));
  expect(firstAsked('offline.js')).toBeGreaterThan(firstAsked('o200k_base'));
  host.close();

  await page.reload();
  await runAtOnce(page);
  await expect(verdict(page)).toContainText('Stopped at step 5');
  await button(page, 'Edit as YAML').click();
  await expect(page.locator('.monaco-editor')).toContainText('night-shift', SOON);
  const fonts = await page.evaluate(() =>
    [...document.fonts].filter(({ status }) => status === 'loaded').map(({ family }) => family),
  );
  expect(fonts.join()).toMatch(/Inter.*JetBrains/);
  await playLesson(page);
  expect(asked.filter((url) => url.startsWith('http') && !url.startsWith(address))).toEqual([]);

  // A model's traffic is left alone.
  const server = await serve(() => ({ text: 'Hello there.' }));
  const answer = context.waitForEvent('response', (response) => response.url().startsWith(server.origin));
  await switchTo(page, { task: 'Say hello.', model: modelAt(server) });
  await confirmAndRun(page);
  await expect(verdict(page)).toContainText('Hello there.');
  expect((await answer).fromServiceWorker()).toBe(false);
  const kept = await page.evaluate(async () => {
    const cache = await caches.open((await caches.keys())[0]);
    return (await cache.keys()).map(({ url }) => url);
  });
  expect(kept.filter((url) => !url.startsWith(address))).toEqual([]);
});

test('a new release takes over, and spares an open tab and another copy', async ({ page, context, host }) => {
  const [outer, inner] = [host.publish('/'), host.publish('/other/')];
  const neighbour = await context.newPage();
  await visit(neighbour, inner.address);
  await neighbour.close();
  await visit(page, outer.address);
  const [ofNeighbour, old] = await cacheNames(page);

  reissue(outer.folder);
  const fresh = await context.newPage();
  await fresh.goto(outer.address);
  await expect(fresh.locator('body')).toHaveAttribute('data-release', 'next');
  const isSettled = async () => {
    const { installing, waiting, active } = await navigator.serviceWorker.ready;
    return (await caches.keys()).length === 3 && !installing && !waiting && active.state === 'activated';
  };
  await expect.poll(() => fresh.evaluate(isSettled), SOON).toBe(true);
  await playLesson(page);

  await page.close();
  // The browser lets go of a closed tab's locks a moment later.
  const heldLocks = () => fresh.evaluate(async () => (await navigator.locks.query()).held.map(({ name }) => name));
  await expect.poll(heldLocks, SOON).not.toContain(old);
  host.close();
  await fresh.reload();
  await expect(fresh.locator('body')).toHaveAttribute('data-release', 'next');
  await expect.poll(() => cacheNames(fresh)).toEqual([ofNeighbour, old.replace(/\w+$/, 'next')]);
  await runAtOnce(fresh);
  await expect(region(fresh, 'Timeline')).toContainText('get_order');
  await fresh.goto(inner.address);
  await expect(field(fresh, 'Task')).toBeVisible();
  await expect(fresh.locator('body')).not.toHaveAttribute('data-release');
});
