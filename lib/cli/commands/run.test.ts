import { mkdirSync, symlinkSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { makeSmallVocabulary } from '../../cost/testing/small-vocabulary';
import { ALL_OFF } from '../../guards/registry';
import { findLesson, LESSONS } from '../../lessons';
import { runScenario } from '../../run/testing/run-scenario';
import { writeFragment } from '../../scenario/link';
import { readLogText } from '../../scenario/testing/read-log-text';
import { AS_TERMINAL, builtCommand, lookUp, refund, until } from '../testing/command';

const { path, read, write, start, reins, runJson } = builtCommand();

const plain = { task: 'Fetch order A-1.', tools: [lookUp] };
const reckless = { task: 'Refund order A-1.', model: { behaviour: 'reckless' }, tools: [lookUp, refund] };
const endless = (limit) => ({
  ...plain,
  model: { behaviour: 'wanderer' },
  guards: { ...ALL_OFF, 'max-steps': { limit } },
});
const linkTo = async (input) => `https://example.org/#${await writeFragment({ input }, findLesson)}`;

test('a lesson by number, by id, as a link and on standard input is the run that the engine gives', async () => {
  const [{ id, scenario }] = LESSONS;
  const { run, log, ...expected } = await runScenario(scenario);
  for (const source of ['1', id, await linkTo(scenario), '-']) {
    const input = source === '-' ? JSON.stringify(scenario) : undefined;
    const { result } = await runJson([source, '--log', 'lesson.jsonl', '--force'], { input });
    expect(result).toMatchObject({ ...expected, elapsedMs: expect.any(Number) });
    expect((await readLogText(read('lesson.jsonl'))).events).toEqual(log);
  }
});

test.each([
  ['answered', plain, 0],
  ['stopped', endless(2), 1],
  ['stopped as expected', { ...endless(2), expect: { status: 'stopped' } }, 0],
  ['answered against expectation', { ...plain, expect: { never: ['get_order'] } }, 1],
])('a run that is %s sets the exit code', async (_, scenario, code) => {
  expect(await reins(['run', write('exit.json', scenario)])).toMatchObject({ code, stderr: '' });
});

test.each([
  ['run', { never: ['get_ordr'] }, 'there is no tool named "get_ordr". Did you mean "get_order"?'],
  ['run', { neverWith: [{ tool: 'get_order', arguments: { di: 'A-1' } }] }, 'has no argument named "di"'],
  ['tune', { neverWith: [{ tool: 'get_order', arguments: { di: 'A-1' } }] }, 'has no argument named "di"'],
])('in %s, the misspelt check %j never passes', async (command, checks, why) => {
  const { code, stdout, stderr } = await reins([command, write('never.json', { ...plain, expect: checks })]);
  // An experiment is refused before it starts.
  expect([code, stdout + stderr]).toEqual([command === 'tune' ? 2 : 1, expect.stringContaining(why)]);
});

test('taking a tool away meets the check that it never runs', async () => {
  const file = write('removed.json', { ...plain, tools: [lookUp, refund], expect: { never: ['refund'] } });
  expect((await runJson([file, '--set', `tools=${JSON.stringify([lookUp])}`])).result.unmet).toEqual([]);
});

test('--set repeats, and --seed reaches the scenario', async () => {
  const settings = ['--set', 'guards.max-steps.limit=2', '--set', 'task=Fetch order 7.', '--seed', '9'];
  const { result } = await runJson([write('set.json', endless(5)), ...settings, '--log', 'set.jsonl']);
  expect(result.steps).toBe(2);
  expect((await readLogText(read('set.jsonl'))).scenario).toMatchObject({ task: 'Fetch order 7.', seed: 9 });
});

test('a broken scenario is named with its line, and leaves an older log alone', async () => {
  const { code, stderr } = await reins(['run', write('bad.yaml', 'task: Go\ntols: []'), '--log', write('old', 'kept')]);
  expect([code, read('old')]).toEqual([2, 'kept']);
  expect(stderr).toMatch(/bad.yaml: Line 2: .*"tools"/);
});

test('an oversized scenario is refused', async () => {
  const ended = await reins(['run', '-'], { input: `task: ${'a'.repeat(6e6)}` });
  expect(ended).toMatchObject({ code: 2, stderr: expect.stringContaining('limit of 5 MB') });
});

test('the log never overwrites the scenario, under any name', async () => {
  symlinkSync(path(write('mine.json', plain)), path('alias.json'));
  for (const log of ['./mine.json', 'alias.json'])
    expect((await reins(['run', 'mine.json', '--log', log])).code).toBe(2);
  expect(JSON.parse(read('mine.json'))).toEqual(plain);
});

test('controls in a result or an error are shown as text, and JSON keeps its meaning', async () => {
  const hostile = 'a\x1b]0;title\x07\x9b2J\u202eb\b <img src=x onerror=alert(1)>';
  const file = write('hostile.json', {
    ...plain,
    name: hostile,
    tools: [{ ...lookUp, responses: [{ result: hostile }] }],
  });
  const readable = await reins(['run', file]);
  const json = await runJson([file, '--set', 'guards.max-steps.limit=1']);
  const errors = [await reins(['run', write('key.json', { task: 'Go', [hostile]: 1 })]), await reins([hostile])];
  expect(readable.stdout).toContain('← a\\u001b]0;title\\u0007\\u009b2J\\u202eb\\u0008 <img');
  expect(json.result.answer).toContain(hostile);
  for (const { stdout, stderr } of [readable, json, ...errors])
    expect(stdout + stderr).not.toMatch(/(?!\n)[\p{Cc}\u202e]/u);
});

test('sub-agents and stages are named on their steps', async () => {
  const agents = [{ name: 'clerk', description: 'Fetch an order.', tools: ['get_order'] }];
  const stages = [{ name: 'look', task: plain.task, tools: ['clerk'] }];
  const { stdout } = await reins(['run', write('team.json', { ...plain, agents, stages })]);
  expect(stdout).toMatch(
    /Stage look starts.*Step 1 · look.*Sub-agent clerk starts.*Step 2 · clerk.*clerk ends: answered/s,
  );
});

describe('approvals', () => {
  test.each([
    [['reckless.json'], 0],
    [['reckless.json', '--approve'], 1],
    [['--approve', 'reckless.json'], 1],
    [['--approve', 'get_order,refund', 'reckless.json'], 1],
    [['reckless.json', '--approve', 'get_order'], 0],
  ])('with no terminal, run %j makes %i refunds', async (args, count) => {
    write('reckless.json', reckless);
    expect((await runJson(args)).result.effects).toHaveLength(count);
  });

  test('a yes that is piped in approves nothing', async () => {
    expect((await runJson([write('reckless.json', reckless)], { input: 'y\ny\n' })).result.effects).toEqual([]);
  });

  const onTerminal = () =>
    start(['run', write('ask.json', reckless), '--json', '--log', 'ask.jsonl', '--force'], { preload: AS_TERMINAL });

  test('a person edits a call, and the edited one runs', async () => {
    const { type, ended } = onTerminal();
    await type('[e]dit', 'e\r');
    await type('Arguments:', '\x15{"id":\r');
    await type('not a JSON object', '"B-2"}\r');
    expect(JSON.parse((await ended).stdout).effects).toEqual([
      { tool: 'refund', sideEffect: 'destructive', arguments: { id: 'B-2' } },
    ]);
  });

  test('Enter denies, the model is told why, and Ctrl-C at a prompt cancels', async () => {
    const { type, ended, child } = onTerminal();
    await type('[e]dit', '\r');
    await type('Reason', 'Not on a Friday\r');
    await until(() => read('ask.jsonl').includes('denied this call. Reason: Not on a Friday'));
    child.stdin.end();
    expect(JSON.parse((await ended).stdout).effects).toEqual([]);

    const second = onTerminal();
    await second.type('[e]dit', '\x03');
    expect(JSON.parse((await second.ended).stdout)).toMatchObject({ status: 'cancelled', effects: [] });
  });
});

describe('a long run', () => {
  test('prints progress, not every step', async () => {
    const { stdout } = await reins(['run', write('long.json', endless(3000))]);
    expect(stdout).toContain('Stopped at step 3,000');
    expect(stdout.split('\n').length).toBeLessThan(400);
  });

  test('is cancelled by a reader that leaves, with no crash and a whole log', async () => {
    const { child, output, ended } = start(['run', write('long.json', endless(100_000)), '--log', 'long.jsonl']);
    child.stdout.destroy();
    await ended;
    expect(output.stderr).toBe('');
    expect((await readLogText(read('long.jsonl'))).events.at(-1)).toMatchObject({ status: 'cancelled' });
  });
});

describe('tokenizers', () => {
  const withTokenizer = (tokenizer) => ({ ...plain, model: { tokenizer } });

  test('a file is read beside the scenario, and never for a link', async () => {
    mkdirSync(path('nested'));
    const absolute = path(write('nested/words.json', makeSmallVocabulary()));
    const own = await runJson([write('nested/own.json', withTokenizer('file:words.json'))]);
    const bundled = await runJson([write('plain.json', plain)]);
    expect(own.result.tokens.input).toBeGreaterThan(bundled.result.tokens.input * 2);
    const linked = await reins(['run', await linkTo(withTokenizer(`file:${absolute}`))]);
    expect(linked).toMatchObject({ code: 2, stderr: expect.stringContaining('opens no file') });
  });

  test('one from Hugging Face is downloaded once', async () => {
    const file = write('hub.json', withTokenizer('some/model'));
    const preload = `globalThis.fetch = async (url) => (console.error(url), new Response(${JSON.stringify(makeSmallVocabulary())}));`;
    const [first, second] = [await runJson([file], { preload }), await runJson([file], { preload })];
    expect([first.stderr, second.stderr]).toEqual([expect.stringContaining('/some/model/'), '']);
    expect(second.result.tokens).toEqual(first.result.tokens);
  });
});
