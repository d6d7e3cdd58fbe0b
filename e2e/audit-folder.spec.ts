import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { jsonl } from '../lib/audit/importers/testing/logs';
import { button, expect, test } from './support';

const session = (sessionId, task, more = {}) =>
  jsonl(
    { type: 'user', sessionId, message: { role: 'user', content: task }, ...more },
    { type: 'assistant', sessionId, message: { role: 'assistant', content: 'Done.' }, ...more },
  );

const FILES = {
  'shop/one.jsonl': session('one', 'Mend the cart'),
  'shop/one/subagents/agent-a.jsonl': session('one', 'Look around', { isSidechain: true, agentId: 'a' }),
  'shop/memory/notes.md': 'Notes',
  'blog/two.jsonl': session('two', 'Add a feed'),
};

test('a folder is dropped or chosen, counts once, and outlasts a reload', async ({ page }, testInfo) => {
  const folder = testInfo.outputPath('projects');
  for (const [name, text] of Object.entries(FILES)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), text);
  }
  const main = page.getByRole('main');
  await page.goto('./?screen=audit');
  await expect(button(page, 'Choose a folder')).toBeVisible();
  const browser = await page.context().newCDPSession(page);
  const data = { items: [], files: [folder], dragOperationsMask: 1 };
  for (const type of ['dragEnter', 'dragOver', 'drop'] as const)
    await browser.send('Input.dispatchDragEvent', { type, x: 600, y: 300, data });
  await expect(main.getByRole('row')).toHaveCount(3);
  await main.getByText('on what was left out').click();
  const notes = main.getByLabel('What was left out');
  await expect(notes).toHaveValue(/projects\/shop\/memory\/notes.md/);

  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), button(page, 'Add a folder').click()]);
  await chooser.setFiles(folder);
  await expect(notes).toHaveValue(/the audit already has/);
  await expect(main.getByRole('row')).toHaveCount(3);

  await page.reload();
  await expect(main.getByRole('row')).toHaveCount(3);
});
