import { readdirSync, statSync } from 'node:fs';
import { expect, onTestFinished, test } from 'vitest';
import { startUpstream } from '../../proxy/testing/upstream';
import { builtCommand, until } from '../testing/command';

const { path, read, write, start, spawned, reins } = builtCommand();

const KEY = 'sk-test-7Hq2Lw9Zx4Vb8Nm1Rt6Y';

/** Takes its task from standard input, and exits with 7 when it is refused. */
const AGENT = `
import { readFileSync } from 'node:fs';
const messages = [{ role: 'user', content: readFileSync(0, 'utf8') }];
for (;;) {
  const reply = await fetch(process.env.OPENAI_BASE_URL + '/chat/completions', {
    method: 'POST',
    headers: { authorization: 'Bearer ' + process.env.OPENAI_API_KEY },
    body: JSON.stringify({ model: 'own', messages }),
  }).then((response) => response.json());
  if (reply.error) { console.log(reply.error.code, JSON.stringify(process.env)); process.exit(7); }
  const { message } = reply.choices[0];
  messages.push(message, { role: 'tool', tool_call_id: message.tool_calls[0].id, content: 'Not found.' });
}`;

async function proxyTo(...rest) {
  const upstream = await startUpstream(() => ({ calls: [['get_order', { id: 'A-1' }]] }));
  onTestFinished(upstream.close);
  return ['proxy', '--upstream', upstream.url, '--anthropic-upstream', upstream.url, ...rest];
}

test('it guards a command, passes on its input, output and exit code, and keeps a log that Audit reads', async () => {
  const args = await proxyTo(
    '--price',
    'own=10,50',
    '--log',
    'runs',
    '--',
    process.execPath,
    write('agent.mjs', AGENT),
  );
  const { code, stdout, stderr } = await spawned(args, { input: 'Find order A-1.', env: { OPENAI_API_KEY: KEY } });
  expect([code, stdout.split(' ')[0]]).toEqual([7, 'repeat']);
  expect(stderr).toContain('5 model calls in 1 run, 1 stopped. $0.01 of $5.00 is spent.');
  expect(stdout).not.toContain(/token=(\w+)/.exec(stderr)[1]);

  const log = `runs/${readdirSync(path('runs'))[0]}`;
  expect(statSync(path(log)).mode & 0o077).toBe(0);
  expect(read(log) + stderr).not.toContain(KEY);
  const audited = JSON.parse((await reins(['audit', 'runs', '--json'])).stdout);
  expect(audited).toMatchObject({ stoppedBy: 'repeat', costUsd: 0.01, project: null });
  expect(Math.abs(Date.now() - Date.parse(audited.date))).toBeLessThan(600_000);
});

test('a signal reaches the command, and decides the exit code', async () => {
  const script = 'console.log("ready"); setInterval(() => {}, 1000)';
  const { child, output, ended } = start(await proxyTo('--', process.execPath, '-e', script));
  await until(() => output.stdout.includes('ready'));
  child.kill('SIGTERM');
  expect((await ended).code).toBe(143);
});

test('with no command it prints the addresses, and serves until it is stopped', async () => {
  const { child, output, ended } = start(await proxyTo('--daily', '2'));
  await until(() => output.stdout.includes('ANTHROPIC_BASE_URL'));
  const body = JSON.stringify({ model: 'gpt-4o', messages: [] });
  await fetch(`${/OPENAI_BASE_URL=(\S+)/.exec(output.stdout)[1]}/chat/completions`, { method: 'POST', body });
  child.kill('SIGINT');
  expect(await ended).toMatchObject({ code: 0, stderr: expect.stringContaining("of today's $2.00 is spent") });
});

test('failed calls and a spent budget are each told once, and held money is explained', async () => {
  const upstream = await startUpstream(() => ({ raw: { body: '<html>' } }));
  onTestFinished(upstream.close);
  const script = `for (const content of 'abcd') await fetch(process.env.OPENAI_BASE_URL + '/chat/completions', {
    method: 'POST', body: JSON.stringify({ model: 'own', max_tokens: 1000, messages: [{ role: 'user', content }] }) })`;
  const upstreams = ['--upstream', upstream.url, '--anthropic-upstream', upstream.url];
  const flags = ['--price', 'own=0,10', '--budget', '0.02', '--', process.execPath, write('fails.mjs', script)];
  const { stderr } = await spawned(['proxy', ...upstreams, ...flags]);
  expect(stderr.match(/A call got no reply|New runs are stopped/g)).toHaveLength(2);
  expect(stderr).toContain('2 other calls got no reply. $0.00 of $0.02 is spent, with $0.02 more held');
});

test.each([
  [['--', 'no-such-program'], 'no-such-program cannot be started'],
  [['--price', 'own=1'], 'It must be like my-model=2.5,10.'],
  [['--guards', write('levels.yaml', 'tools: { refund: dangerous }')], 'tools.refund'],
  [['--guards', write('rule.yaml', 'allow-list: { rules: [{ tool: refund, argument: id }] }')], 'rules.0: needs allow'],
])('%j is refused', async (args, message) => {
  expect(await reins(await proxyTo(...args))).toMatchObject({ code: 2, stderr: expect.stringContaining(message) });
});
