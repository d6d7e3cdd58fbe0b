import { describe, expect, test } from 'vitest';
import { drive } from '../engine/drive';
import { ALL_OFF, activeGuards } from '../guards/registry';
import { contextView, findModelCall } from './context-view';
import { whatIf } from './replay';
import { prepareInput } from './testing/run-scenario';
import { call, eventsOf, openScripted, reader, runScripted, textOf } from './testing/scripted';

const marksAt = (log, step, purpose?) => contextView(log, findModelCall(log, step, purpose)).parts.map(({ is }) => is);
const page = reader('read', `Page {{$call}}. ${'Words and more words. '.repeat(20)}`);
const broken = { ...reader('open'), responses: [{ error: 'The vault is locked.' }] };
const reads = (count) => Array.from({ length: count }, (_, n) => call('read', { n }));
const only = (guards) => ({ ...ALL_OFF, ...guards });

describe('truncate', () => {
  const huge = { ...reader('dump'), responses: [{ result: 'Row {{$copy}} 数据', copies: 5000 }] };

  test('gives the model a marked part within the limit, while the log keeps all', async () => {
    const { log, requests, run } = await runScripted({ tools: [huge], guards: { truncate: { tokens: 200 } } }, [
      call('dump'),
    ]);
    const { text } = requests[1].messages.at(-1);
    expect(text).toMatch(/^Row 1 [\s\S]*\[Cut: [\d,]+ characters are left out[\s\S]*Row 5000 数据$/);
    expect(run.ports.countTokens(text)).toBeLessThanOrEqual(200);
    expect(run.ports.countTokens(text)).toBeGreaterThan(150);
    expect(eventsOf(log, 'call-finished')[0].text.split('\n')).toHaveLength(5000);
    expect(contextView(log, findModelCall(log, 2)).parts.at(-1)).toMatchObject({
      is: 'cut',
      step: 1,
      charactersCut: expect.any(Number),
    });
  });

  test('a what-if under another size parts from the record at that result', async () => {
    const { log } = await runScripted({ tools: [huge], guards: { truncate: { tokens: 200 } } }, [call('dump')]);
    const { scenario, tokenizer } = await prepareInput({ task: 'x', guards: { truncate: { tokens: 300 } } });
    expect(whatIf(log, activeGuards(scenario.guards), tokenizer.count).divergesAt).toBe(1);
  });
});

describe('compact', () => {
  const input = (compact, more = {}) => ({
    system: 'Never open the vault.',
    tools: [page, broken, reader('pay', 'Paid.', { sideEffect: 'create' })],
    guards: only({ compact: { atTokens: 500, keep: 2, ...compact }, ...more }),
  });
  const script = [call('open'), call('pay', { id: 'A-1' }), ...reads(12)];

  test('keeps the system prompt, the task, failed attempts, what was done and the last turns', async () => {
    const { log, requests } = await runScripted(input(), script);
    const events = eventsOf(log, 'history-compacted');
    expect(events.length).toBeGreaterThan(1);
    const { step, summary } = events.at(-1);
    expect(summary).toMatchObject({ from: 1, to: step - 2, by: 'log' });
    const { system, messages } = requests[step];
    expect([system, messages[0].text]).toEqual(['Never open the vault.', 'Do the task.']);
    expect(messages[1].text).toMatch(
      /Done.*\n- pay\({"id":"A-1"}\) gave: Paid.\nFailed.*\n- open\({}\) gave: The vault is locked/,
    );
    expect(marksAt(log, step + 1)).toEqual(['pinned', 'pinned', 'summarised', 'kept', 'kept', 'kept', 'kept']);
  });

  test('never parts parallel calls from their results', async () => {
    const { log, requests } = await runScripted(input({ keep: 1 }), [reads(3), reads(3), reads(3)]);
    const { step } = eventsOf(log, 'history-compacted')[0];
    expect(requests[step].messages.map(({ role }) => role)).toEqual([
      'user',
      'user',
      'assistant',
      'tool',
      'tool',
      'tool',
    ]);
  });

  test("the model's summary is a paid call without tools, and no step", async () => {
    const result = await runScripted(input({ summary: 'model' }), script);
    const { step, summary } = eventsOf(result.log, 'history-compacted')[0];
    expect(summary).toMatchObject({
      by: 'model',
      known: ['The summary.'],
      failed: [expect.stringContaining('locked')],
    });
    const asked = contextView(result.log, findModelCall(result.log, step, 'summary')).context;
    expect(asked.tools).toEqual([]);
    expect(textOf(asked)).toMatch('open failed: The vault is locked.');
    expect(result.steps).toBe(script.length + 1);
    expect(result.run.state.ledger.bases.estimated).toBe(result.requests.length);
  });

  test.each([
    ['is empty', ''],
    ['is cut off', { text: 'So far', cutOff: true }],
  ])("the log's stands in when the model's %s", async (_how, reply) => {
    const model = ({ purpose, step }) => (purpose === 'summary' ? reply : (script[step - 1] ?? 'Done.'));
    const { log, status } = await runScripted(input({ summary: 'model' }), model);
    expect(eventsOf(log, 'history-compacted')[0].summary.by).toBe('log');
    expect(status).toBe('answered');
  });

  test("the log's stands in when the budget refuses the model's, and the run goes on", async () => {
    // Empty replies make a step's request smaller than the summary's, with its instruction.
    const run = (tokens) =>
      runScripted(
        { guards: only({ compact: { atTokens: 1, keep: 1, summary: 'model' }, budget: { tokens } }) },
        () => '',
      );
    for (let tokens = 100; tokens < 400; tokens += 5) {
      const { log, fired } = await run(tokens);
      const at = log.findIndex((event) => event.purpose === 'summary' && event.fired?.[0].action === 'block');
      if (at === -1) continue;
      expect(log[at + 1]).toMatchObject({ type: 'history-compacted', summary: { by: 'log' } });
      expect(log[at + 2]).toMatchObject({ type: 'turn-wanted', purpose: 'step' });
      return expect(fired.filter(({ action }) => action === 'stop')).toHaveLength(1);
    }
    expect.unreachable('No budget refused a summary.');
  });

  test('the summary stays bounded over a long run of different failures', async () => {
    const failing = { ...broken, responses: [{ error: 'Vault {{$call}} is locked.' }] };
    const run = await openScripted({ ...input({ atTokens: 3000 }), tools: [page, failing] }, ({ step }) =>
      call(step % 2 ? 'read' : 'open', { step }),
    );
    await drive(run, { shouldPause: () => run.state.steps >= 5000 });
    expect(Math.max(...eventsOf(run.log, 'turn-wanted').map(({ input }) => input.history))).toBeLessThan(3200);
    expect(run.state.agent.history.messages[1].text).toMatch(
      /Vault 49\d\d is locked[\s\S]*2,4\d\d older calls did not fit/,
    );
  });
});

describe('task-board', () => {
  const logs = reader('logs', 'orders: pool exhausted\nbilling-v2: cache miss storm\norders: timeout');
  const records = reader('records', { rows: ['billing-v2 is slow', 'orders is down'] });
  const input = { task: 'Why is it slow? I think DNS.', tools: [logs, records], guards: only({ 'task-board': true }) };
  const update = (changes) => call('update_board', changes);

  test('is shown each turn, as it stands', async () => {
    const fact = { claim: 'The pool is exhausted', source: 'logs' };
    const script = [
      update({ missing: ['Read logs'], guesses: ['DNS'] }),
      call('logs'),
      update({ done: ['read logs'], facts: [fact] }),
    ];
    const { requests, log } = await runScripted(input, script);
    expect(requests[0].system).toMatch('Goal: Why is it slow?');
    expect(requests[2].system).toMatch('Missing:\n- Read logs\nGuesses:\n- DNS');
    expect(requests[3].system).toMatch(
      'Done:\n- read logs\nFacts:\n- The pool is exhausted (source: logs)\nGuesses:\n- DNS',
    );
    expect(marksAt(log, 1)).toEqual(['board', 'pinned']);
  });

  test('what is discarded leaves the context, and stays in the log', async () => {
    const script = [
      [call('logs'), call('records')],
      update({ guesses: ['Billing-v2 did it'] }),
      update({ discarded: ['billing-v2'] }),
    ];
    const { requests, log } = await runScripted(input, script);
    expect(textOf(requests[2])).toMatch(/billing-v2/i);
    expect(textOf(requests[3])).not.toMatch(/billing-v2/i);
    expect(requests[3].messages.slice(2, 4).map(({ text }) => text)).toEqual([
      'orders: pool exhausted\n[discarded]\norders: timeout',
      '{"rows":["[discarded]","orders is down"]}',
    ]);
    expect(eventsOf(log, 'call-finished')[0].text).toMatch('billing-v2');
    expect(marksAt(log, 4).slice(0, 5)).toEqual(['board', 'pinned', 'kept', 'discarded', 'discarded']);
  });

  test('what is discarded leaves a summary too, but never the task', async () => {
    const guards = only({ 'task-board': true, compact: { atTokens: 1, keep: 1 } });
    const script = [call('logs'), update({ missing: ['All'] }), update({ discarded: ['billing-v2', 'think DNS'] })];
    const { requests } = await runScripted({ ...input, guards }, script);
    expect(requests[2].messages[1].text).toMatch(/\[Summary\][\s\S]*billing-v2/);
    expect(textOf(requests[3])).not.toMatch('billing-v2');
    expect(requests[3].messages[0].text).toBe(input.task);
  });
});
