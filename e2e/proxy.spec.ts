import { spawn } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { resultsIn, startUpstream } from '../lib/proxy/testing/upstream';
import { button, expect, expectAccessible, test, timeline } from './support';

test('the live page shows runs as they happen, and a person approves, denies and stops there', async ({ page }) => {
  const upstream = await startUpstream((request) => ({ calls: [['refund', { id: `A-${resultsIn(request) + 1}` }]] }));
  const guards = test.info().outputPath('guards.yaml');
  writeFileSync(guards, 'guards: { approval: true, max-steps: { limit: 9 } }\ntools: { refund: destructive }');
  const upstreams = ['--upstream', upstream.url, '--anthropic-upstream', upstream.url];
  const proxy = spawn(process.execPath, ['dist/reins.js', 'proxy', '--guards', guards, ...upstreams], { env: {} });
  let printed = '';
  for (const stream of [proxy.stdout, proxy.stderr]) stream.on('data', (text) => (printed += text));
  async function ask(...messages) {
    const address = `${/OPENAI_BASE_URL=(\S+)/.exec(printed)[1]}/chat/completions`;
    return (await fetch(address, { method: 'POST', body: JSON.stringify({ model: 'gpt-4o', messages }) })).json();
  }

  try {
    await expect.poll(() => printed).toMatch(/token=.*OPENAI_BASE_URL/s);
    await page.goto(/http:\S+token=\w+/.exec(printed)[0]);
    await expect(page.getByText('Waiting for your agent')).toBeVisible();

    const task = { role: 'user', content: 'Refund <b>both</b> orders.' };
    const first = ask(task);
    await expect(page.getByRole('form', { name: /Approval of refund/ })).toContainText('A-1');
    await expectAccessible(page);
    await button(page, 'Approve').click();
    const [{ message }] = (await first).choices;
    const second = ask(task, message, { role: 'tool', tool_call_id: message.tool_calls[0].id, content: 'Refunded.' });
    await page.reload();
    await expect(timeline(page)).toContainText('Refunded.');
    await expect(page.getByRole('complementary')).toContainText('2 of 9');
    await button(page, 'Deny').click();
    expect((await second).error.code).toBe('approval');

    const other = ask(task);
    await expect(page.getByRole('heading', { name: 'Run 2', exact: true })).toBeVisible();
    await button(page, 'Stop').click();
    expect((await other).error.message).toContain('stopped by hand');
    proxy.kill();
    await expect(page.getByText('The proxy has ended')).toBeVisible();
    await expect(page.getByRole('navigation', { name: 'Runs' })).toContainText('Refund <b>both</b> orders.');
  } finally {
    proxy.kill();
    await upstream.close();
  }
});
