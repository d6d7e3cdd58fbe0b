import { makeSmallVocabulary } from '../lib/cost/testing/small-vocabulary';
import { endless, lookUp } from '../lib/page/testing/scenarios';
import {
  button,
  closeDialog,
  expect,
  expectAccessible,
  field,
  open,
  region,
  runAtOnce,
  switchTo,
  test,
  timeline,
  verdict,
} from './support';

const editor = (page) => page.locator('.monaco-editor');

async function typeAtEnd(page, text) {
  await editor(page).click();
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.insertText(text);
}

test('YAML shows its errors in place, and keeps its comments', async ({ sharedPage: page }) => {
  await switchTo(page, { task: 'Check order A-17.', tools: [lookUp] });
  await button(page, 'Edit as YAML').click();
  await typeAtEnd(page, '\n');
  await page.keyboard.press('Shift+Home');
  await page.keyboard.insertText('sytem: Be brief. # my note');
  await expect(region(page, 'Set-up')).toContainText(/Line \d+: sytem: unknown key. Did you mean "system"/);
  await expect(editor(page).locator('.squiggly-error')).toHaveCount(1);
  await typeAtEnd(page, '');
  for (const key of ['Home', 'ArrowRight', 'ArrowRight', 's']) await page.keyboard.press(key);
  await expect(button(page, 'Discard these edits')).toBeHidden();
  await field(page, 'Max steps limit').fill('9');
  await expect(editor(page)).toContainText(/#\smy\snote.*limit:\s9/s);
  await button(page, 'Back to forms').click();
  await expect(field(page, 'System prompt')).toHaveValue('Be brief.');
});

test('pasted tool JSON and ready-made tools are attached', async ({ sharedPage: page }) => {
  await switchTo(page, { task: 'Say hello.' });
  await button(page, 'Attach a tool').click();
  await button(page, 'Attach all: Files').click();
  await button(page, 'Use its sample task').click();
  await button(page, 'Paste JSON').click();
  await field(page, 'Tool JSON').fill('[{"name": "page_oncall", "input_schema": {"type": "object"}');
  await button(page, 'Attach these tools').click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText(/JSON/);
  await field(page, 'Tool JSON').fill('[{"name": "page_oncall", "input_schema": {"type": "object"}}]');
  await button(page, 'Attach these tools').click();
  await expect(field(page, 'Side effect of page_oncall')).toHaveValue('destructive');
  await page.getByRole('switch', { name: 'Approval' }).click();
  await runAtOnce(page);
  await expect(verdict(page)).toContainText('Answered');
  await expect(timeline(page)).toContainText('read_file');
});

test('huge pastes are counted while a run goes on, and Stop still arrives', async ({ sharedPage: page }) => {
  await switchTo(page, endless);
  await runAtOnce(page);
  await field(page, 'System prompt').fill('a'.repeat(100_000));
  await field(page, 'Task').fill('订单不存在'.repeat(400));
  await field(page, 'Task').pressSequentially('!');
  await button(page, 'Stop').click();
  await expect(verdict(page)).toContainText('Cancelled');
  await expect(region(page, 'Set-up')).toContainText(/System prompt12,5\d\d tokens.*Task[\d,]{3,} tokens/s);
});

test('markup in a result stays text, and nothing is fetched', async ({ sharedPage: page }) => {
  const result = '<img src=x onerror=alert(1)> ![a](/leak.png) =1+1 \u001b[31m';
  const requests = [];
  const note = (request) => requests.push(request.url());
  page.on('request', note);
  await switchTo(page, { name: result, task: 'Check order A-17.', tools: [{ ...lookUp, responses: [{ result }] }] });
  await runAtOnce(page);
  await expect(timeline(page)).toContainText('<img src=x onerror=alert(1)> ![a](/leak.png) =1+1');
  await button(page, 'Context').click();
  await expect(region(page, 'Context')).toContainText('<img src=x');
  await expect(page.locator('img')).toHaveCount(0);
  page.off('request', note);
  expect(requests.filter((url) => /\/x$|leak/.test(url))).toEqual([]);
});

test('an open-weight tokenizer is downloaded only when asked for, and then cached', async ({ page, context }) => {
  let downloads = 0;
  await context.route('https://huggingface.co/tiny/words/resolve/main/tokenizer.json', (route) => {
    downloads += 1;
    return route.fulfill({ body: makeSmallVocabulary(), headers: { 'access-control-allow-origin': '*' } });
  });
  await open(page, { task: 'zzzz qqqq', model: { tokenizer: 'tiny/words' } });
  await button(page, 'Get it, or choose another').click();
  expect(downloads).toBe(0);
  await button(page, 'Download').click();
  await expect(page.getByRole('dialog')).toContainText('9 tokens');
  await expectAccessible(page);
  await page.reload();
  await expect(region(page, 'Set-up')).toContainText('Task9 tokens');
  await runAtOnce(page);
  await expect(verdict(page)).toContainText('at step 1');
  expect(downloads).toBe(1);
});

test('a tokenizer.json can be chosen, and a wrong file is refused', async ({ sharedPage: page }) => {
  const choose = async (name, text) => {
    const chooser = page.waitForEvent('filechooser');
    await button(page, 'Choose a tokenizer.json').click();
    await (await chooser).setFiles({ name, mimeType: 'application/json', buffer: Buffer.from(text) });
  };
  await switchTo(page, { task: 'zzzz qqqq' });
  await button(page, /tokens sent/).click();
  await choose('config.json', '{"hidden_size": 64}');
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText('config.json');
  await choose('small.json', makeSmallVocabulary());
  await expect(page.getByRole('dialog')).toContainText('9 tokens');
  await closeDialog(page);
  await expect(region(page, 'Cost')).toContainText('file:small.json');
});
