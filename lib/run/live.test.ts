import { afterEach, describe, expect, test } from 'vitest';
import { estimatedTokens } from '../core/events';
import { toNanos } from '../core/money';
import { drive } from '../engine/drive';
import { canResume, resume } from '../engine/waits';
import { chatChunk, type FakeServer, sse, startFakeServer } from '../models/providers/testing/fake-server';
import { openScenario } from './prepare';
import { prepareInput } from './testing/run-scenario';
import { eventsOf, reader } from './testing/scripted';

let server: FakeServer;
afterEach(() => server?.close());

const look = (n = 1) => ({ calls: [{ name: 'look', arguments: { n } }] });
const price = { input: 10, output: 10 };

/** A run against a server on loopback. Waits between retries are noted, and take no time. */
async function open(script, { model = {}, ...input } = {}) {
  server = await startFakeServer(Array.isArray(script) ? (_, index) => script[index] ?? { text: 'Fine.' } : script);
  const real = { provider: 'openai-compatible', id: 'fake-model', baseUrl: server.url, price, maxOutputTokens: 100 };
  const prepared = await prepareInput({
    task: 'Look it up.',
    tools: [reader('look')],
    model: { ...real, ...model },
    ...input,
  });
  const waits = [];
  const reopen = (prefix?) => {
    const run = openScenario(prepared, { prefix });
    run.ports.wait = async (ms) => void waits.push(ms);
    return run;
  };
  return { run: reopen(), waits, reopen };
}

describe('retries', () => {
  const busy = (headers = {}) => ({ status: 429, error: 'Rate limit reached.', headers });

  test('back off, obey retry-after, and cost nothing when refused', async () => {
    const { run, waits } = await open([{ status: 500, error: 'Oops.' }, busy(), busy({ 'retry-after': '7' })]);
    await drive(run);
    expect(run.state).toMatchObject({ steps: 1, ended: { status: 'answered' } });
    expect(waits).toEqual([expect.closeTo(875, -2.5), expect.closeTo(1750, -2.8), 7000]);
    expect(run.state.at).toBeGreaterThan(9000);
    expect(run.state.ledger.cost).toBe(eventsOf(run.log, 'model-replied')[0].charge.cost);
  });

  test('run out', async () => {
    const { run } = await open(() => busy());
    await drive(run);
    expect(server.requests).toHaveLength(5);
    expect(run.state).toMatchObject({ ledger: { cost: 0 }, ended: { status: 'failed' } });
  });

  test.each([
    [401, 'Invalid API key.'],
    [404, 'The model does not exist.'],
    [400, 'Unknown parameter.'],
    [429, 'insufficient_quota'],
  ])('never follow a lasting error: %i', async (status, error) => {
    const { run } = await open(() => ({ status, error }));
    await drive(run);
    expect(server.requests).toHaveLength(1);
    expect(run.state).toMatchObject({ ledger: { cost: 0 }, ended: { status: 'failed' } });
  });

  test('go through the budget', async () => {
    const body = sse(chatChunk({ content: 'Half' }), { error: { code: 503, message: 'Overloaded.' } });
    const { run } = await open(() => ({ body }), { guards: { budget: { usd: 0.03 } } });
    await drive(run);
    expect(run.state.ended).toMatchObject({ status: 'stopped', stoppedBy: 'budget' });
    expect(server.requests.length).toBeGreaterThan(1);
    expect(run.state.ledger.held).toBeLessThanOrEqual(toNanos(0.03));
  });

  test('do not wait past the deadline', async () => {
    const { run, waits } = await open(() => busy({ 'retry-after': '60' }), { guards: { deadline: { seconds: 5 } } });
    await drive(run);
    expect(waits[0]).toBeLessThanOrEqual(5000);
    expect(run.state.ended.stoppedBy).toBe('deadline');
    expect(server.requests).toHaveLength(1);
  });
});

describe('a stream that goes wrong', () => {
  test.each(['break', 'garbage', 'unfinished'])('%s: fails with its log and cost kept, and resumes', async (ending) => {
    let isMended = false;
    const { run, reopen } = await open((_, index) =>
      index === 0 ? look() : isMended ? { text: 'Fine.' } : { ...look(2), ending },
    );
    await drive(run);
    expect(run.state.ended).toMatchObject({ status: 'failed', answer: expect.stringContaining('Found 1.') });
    expect(eventsOf(run.log, 'call-finished')).toHaveLength(1);
    for (const { charge } of eventsOf(run.log, 'model-failed')) expect(charge.basis).toBe('reserved');

    isMended = true;
    const again = reopen(JSON.parse(JSON.stringify(run.log)));
    expect(again.state.ledger).toEqual(run.state.ledger);
    resume(again);
    await drive(again);
    expect(again.state).toMatchObject({ steps: 2, ended: { status: 'answered' } });
    expect(canResume(again.state)).toBe(false);
  });

  test('a stall is cut off at the deadline, and its worst case is held', async () => {
    const { run } = await open([{ text: 'Let me ', ending: 'stall' }], { guards: { deadline: { seconds: 0.3 } } });
    await drive(run);
    expect(run.state.ended).toMatchObject({ status: 'stopped', stoppedBy: 'deadline' });
    expect(run.state.ledger.held).toBeGreaterThan(0);
  });

  test('a stall under a deadline that asks goes on after a yes', async () => {
    const guards = { deadline: { seconds: 0.3, action: 'ask' } };
    const { run } = await open([{ text: 'Let me ', ending: 'stall' }], { guards });
    await drive(run, { respond: () => ({ kind: 'checkpoint', approved: true }) });
    expect(run.state.ended).toMatchObject({ status: 'answered', answer: 'Fine.' });
  });

  test('Stop in mid-reply aborts the request, and its worst case is held', async () => {
    const { run } = await open([{ text: 'One two ', ending: 'stall' }]);
    const controller = new AbortController();
    await drive(run, { signal: controller.signal, onDelta: () => controller.abort() });
    expect(run.state.ended.status).toBe('cancelled');
    expect(run.state.ledger).toMatchObject({ bases: { billed: 0, reserved: 1 } });
    expect(run.state.ledger.held).toBeGreaterThan(0);
    await expect.poll(() => server.requests[0].aborted).toBe(true);
  });

  test('a log cut in mid-call holds the reservation, and sends nothing until it is resumed', async () => {
    const { run, reopen } = await open([]);
    await drive(run);
    const again = reopen(run.log.slice(0, 3));
    await drive(again);
    expect(again.state.ended.reason).toMatch('interrupted');
    expect(again.state.ledger).toMatchObject({ cost: 0, held: run.log[2].reserved.cost });
    expect(server.requests).toHaveLength(1);
    resume(again);
    await drive(again);
    expect(again.state.ended.status).toBe('answered');
  });

  test('a failure inside a sub-agent is resumed there', async () => {
    const agents = [{ name: 'helper', system: 'You help.', tools: ['look'] }];
    const delegate = { calls: [{ name: 'helper', arguments: { task: 'Look.' } }] };
    const { run, reopen } = await open([delegate, { status: 401, error: 'Invalid API key.' }], { agents });
    await drive(run);
    const again = reopen(run.log);
    resume(again);
    await drive(again);
    expect(server.requests.map(({ body }) => body.messages[0].content === 'You help.')).toEqual([
      false,
      true,
      true,
      false,
    ]);
    expect(again.state.ended.status).toBe('answered');
  });
});

describe('a provider that bills three times the estimate', () => {
  const tools = [reader('look', 'Item {{$call}} is here. '.repeat(60))];
  const system = 'Follow each of these rules with care. '.repeat(300);
  const tripled = (request, reply) => ({
    ...reply,
    usage: { input: 3 * Math.ceil(JSON.stringify(request.body).length / 3), output: 20 },
  });

  /** Every bill after the first is within what was reserved for it. */
  function expectReservationsHold(log) {
    const reserved = eventsOf(log, 'model-called').map((event) => event.reserved.usage.input);
    const billed = eventsOf(log, 'model-replied').map((event) => event.charge.usage.input);
    expect(billed[0]).toBeGreaterThan(reserved[0]);
    expect(billed.filter((tokens, index) => index > 0 && tokens > reserved[index])).toEqual([]);
  }

  test('is shown beside it, and believed by the budget and the next reservation', async () => {
    const { run } = await open((request, index) => tripled(request, index < 3 ? look(index) : { text: 'Fine.' }), {
      tools,
      system,
    });
    await drive(run);
    const bills = eventsOf(run.log, 'model-replied').map(({ charge }) => charge);
    expect(bills[0]).toMatchObject({ basis: 'billed' });
    expect(bills[0].usage.input).toBeGreaterThan(2 * estimatedTokens(run.log[1].input));
    expect(run.state.ledger.input).toBe(bills.reduce((sum, { usage }) => sum + usage.input, 0));
    expectReservationsHold(run.log);
  });

  test('is still believed after a compaction, in a summary, a sub-agent and a report, and after a reload', async () => {
    const guards = {
      compact: { atTokens: 1, keep: 1, summary: 'model' },
      'max-steps': { limit: 8 },
      'no-progress': false,
      budget: { usd: 50 },
    };
    const agents = [{ name: 'helper', system, tools: ['look'] }];
    const delegate = { calls: [{ name: 'helper', arguments: { task: 'Look at each item. '.repeat(60) } }] };
    const script = (request, index) =>
      tripled(request, !request.body.tools ? { text: 'So far.' } : index === 4 ? delegate : look(index));
    const { run, reopen } = await open(script, { tools, system, guards, agents, closingReport: 'model' });
    await drive(run, { shouldPause: () => run.log.at(-1).type === 'history-compacted' });
    const again = reopen(run.log);
    await drive(again);
    expect(new Set(eventsOf(again.log, 'model-replied').map(({ purpose }) => purpose)).size).toBe(3);
    expect(eventsOf(again.log, 'agent-started')).toHaveLength(1);
    expectReservationsHold(again.log);
  });
});

test('a model with no known price needs one under a budget, and is never shown as free', async () => {
  const model = { price: undefined };
  await expect(open([], { model })).rejects.toThrow('No price is known for "fake-model"');
  await server.close();
  const { run } = await open([], { model, guards: { budget: false } });
  await drive(run);
  expect(run.state.ledger.unpriced).toBe(true);
  expect(eventsOf(run.log, 'model-replied')[0].charge.cost).toBeNull();
});
