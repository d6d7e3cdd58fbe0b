import { lookUp } from '../lib/page/testing/scenarios';
import { button, expect, open, region, test, timeline, verdict } from './support';
import { END, tinyModel } from './support/tiny-model';

test('a model in the page is downloaded once agreed to, and a guard stops its loop', async ({ page, context }) => {
  const body = tinyModel([['{"tool": "get_order",', ' "arguments": {"id":', ' "A-17"}}', END]]);
  const requests = [];
  await context.route(
    ({ hostname }) => hostname !== '127.0.0.1',
    (route) => {
      requests.push(`${route.request().method()} ${route.request().url()}`);
      return route.fulfill({
        body,
        headers: { 'access-control-allow-origin': '*', 'content-length': `${body.length}` },
      });
    },
  );
  await open(page, {
    task: 'Where is order A-17?',
    model: { provider: 'browser', id: 'tiny/model/tiny.gguf' },
    tools: [{ ...lookUp, responses: [{ error: 'Error' }] }],
  });
  expect(await page.evaluate(() => crossOriginIsolated)).toBe(true);
  await button(page, 'Run').click();
  const dialog = page.getByRole('dialog');
  await expect(button(dialog, 'Run')).toBeDisabled();
  expect(requests).toEqual([]);
  await button(dialog, 'Look up its size').click();
  await button(dialog, /^Download 0\.\d+ MB/).click();
  await button(dialog, 'Run').click();

  await expect(verdict(page)).toContainText('Stopped at step');
  await expect(timeline(page)).toContainText('A-17');
  await expect(region(page, 'Cost')).toContainText('Here it is free');
  const address = 'https://huggingface.co/tiny/model/resolve/main/tiny.gguf';
  expect(requests).toEqual([`HEAD ${address}`, `GET ${address}`]);
});
