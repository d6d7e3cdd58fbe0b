// Python agents that know nothing of Reins, before a scripted model, so that each run is the same every time.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { test as base, button, expect } from '../e2e/support';
import { resultsIn, startUpstream } from '../lib/proxy/testing/upstream';
import { run } from '../scripts/run-command';
import { CACHE } from './setup';

const VENV = join(CACHE, 'python');
const PYTHON = join(VENV, 'bin', 'python');

function script(request) {
  const sent = JSON.stringify(request.body);
  if (sent.includes('Z-9')) return { calls: [['get_order', { id: 'Z-9' }]] };
  if (resultsIn(request) > 0) return { text: /It is held at customs|Refunded/.exec(sent)[0] };
  return { calls: [[sent.includes('Please refund') ? 'refund' : 'get_order', { id: 'A-1' }]] };
}

const test = base.extend({
  // biome-ignore lint/correctness/noEmptyPattern: Playwright reads a fixture's needs from this pattern
  startAgent: async ({}, use, { outputDir }) => {
    const upstream = await startUpstream(script);
    const children = [];
    mkdirSync(outputDir, { recursive: true });
    writeFileSync(join(outputDir, 'guards.yaml'), 'guards: { approval: true }\ntools: { get_order: read-only }');
    const upstreams = ['--upstream', upstream.url, '--anthropic-upstream', upstream.origin];
    const proxy = [process.execPath, resolve('dist/reins.js'), 'proxy', '--guards', 'guards.yaml', ...upstreams, '--'];
    const env = {
      HOME: outputDir,
      PYTHONDONTWRITEBYTECODE: '1',
      OPENAI_BASE_URL: upstream.url,
      OPENAI_API_KEY: 'test',
      OPENAI_AGENTS_DISABLE_TRACING: '1',
      LANGSMITH_TRACING: 'false',
      ANTHROPIC_BASE_URL: upstream.origin,
      ANTHROPIC_API_KEY: 'test',
    };
    await use((agent, task, { isGuarded = true } = {}) => {
      const [program, ...args] = [...(isGuarded ? proxy : []), PYTHON, resolve(`live/agents/with_${agent}.py`), task];
      const child = spawn(program, args, { cwd: outputDir, env });
      const output = { stdout: '', stderr: '' };
      children.push(child);
      for (const name of ['stdout', 'stderr']) child[name].on('data', (text) => (output[name] += text));
      return { output, ended: once(child, 'close').then(([code]) => ({ code, ...output })) };
    });
    for (const child of children) child.kill();
    await upstream.close();
  },
});

test.beforeAll(() => {
  test.setTimeout(600_000);
  if (!existsSync(PYTHON)) run('python3', ['-m', 'venv', VENV]);
  run(PYTHON, ['-m', 'pip', 'install', '--quiet', '--requirement', 'live/agents/requirements.txt']);
});

for (const agent of ['openai_agents', 'langgraph', 'anthropic']) {
  test(`${agent}: a healthy run gives the same result as without the proxy`, async ({ startAgent }) => {
    const same = { code: 0, stdout: 'ran get_order\nIt is held at customs\n' };
    expect(await startAgent(agent, 'Where is A-1?', { isGuarded: false }).ended).toMatchObject(same);
    const guarded = await startAgent(agent, 'Where is A-1?').ended;
    expect(guarded).toMatchObject({ ...same, stderr: expect.stringContaining('2 model calls in 1 run.') });
  });

  test(`${agent}: a loop is stopped`, async ({ startAgent }) => {
    const { code, stderr } = await startAgent(agent, 'Where is Z-9?').ended;
    expect(stderr).toMatch(/400 .*Reins \(repeat\): Stopped at step 5/);
    expect(stderr).toContain('5 model calls in 1 run, 1 stopped.');
    expect(code).toBe(1);
  });

  test(`${agent}: a held call waits for its yes`, async ({ startAgent, page }) => {
    const { output, ended } = startAgent(agent, 'Please refund A-1.');
    await expect.poll(() => output.stderr).toContain('wants to call refund');
    await page.goto(/http:\S+token=\w+/.exec(output.stderr)[0]);
    await page.waitForTimeout(4000);
    expect(output.stdout).toBe('');
    await button(page, 'Approve').click();
    expect(await ended).toMatchObject({ code: 0, stdout: 'ran refund\nRefunded\n' });
    await expect(page.getByText('Answered at step 2.')).toBeVisible();
  });
}
