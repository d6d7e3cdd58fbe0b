import { describe, expect, test, vi } from 'vitest';
import { drive } from '../engine/drive';
import { cutLog } from '../engine/real-calls';
import { openWaits } from '../engine/waits';
import { checkEvents } from '../scenario/run-log';
import { serveMcp } from '../tools/mcp/testing/serve';
import { SILENT_REFUND, toolAt } from '../tools/mcp/testing/server';
import { builtSandbox } from '../tools/sandbox/testing/built-sandbox';
import { approveAll } from './answers';
import { forkLog } from './fork';
import { runWithoutGuards } from './guards-off';
import { openScenario } from './prepare';
import { whatIf } from './replay';
import { prepareInput, runScenario } from './testing/run-scenario';
import { call, eventsOf, firingsOf, openScripted, outcomesOf, runScripted } from './testing/scripted';

const startSandbox = builtSandbox();
const respond = approveAll(true);
const refund = (id) => call('refund', { id });
const refunding = (server, more = {}) => ({ task: 'Refund order A-1.', tools: [toolAt(server, 'refund')], ...more });
const coding = (code, more = {}) => ({
  task: 'Add one to 2.',
  model: { plan: [{ tool: 'add' }] },
  tools: [{ name: 'add', description: 'Add one.', sideEffect: 'read-only', code }],
  ...more,
});

describe('a real call', () => {
  test('is logged and saved before the server hears of it', async () => {
    const server = await serveMcp();
    const saved = [];
    const beforeLiveCall = async () => void saved.push([run.log.at(-1).type, server.requests.length]);
    const run = openScenario(await prepareInput(refunding(server), { beforeLiveCall }));
    await drive(run, { respond });
    expect(saved).toEqual([['call-started', 0]]);
    expect(run.state.ended.answer).toContain('Refunded A-1.');
    expect(checkEvents(JSON.parse(JSON.stringify(run.log)))).toEqual(run.log);
    expect(whatIf(run.log, run.setup.guards, run.ports.countTokens).divergesAt).toBeUndefined();
  });

  test('is made with the very numbers that the model wrote', async () => {
    const run = await openScripted(coding('return args'), [[call('add', '{"ids":[9007199254740993,6.02e23]}')]]);
    const sent = vi.spyOn(run.ports.tools, 'run').mockResolvedValue({ outcome: 'ok', text: 'Added.', ms: 1 });
    await drive(run);
    expect(sent.mock.calls.map(([request]) => request.arguments)).toEqual([{ ids: [9007199254740993n, 6.02e23] }]);
  });

  test('is not made when it cannot be saved', async () => {
    const server = await serveMcp();
    const environment = { whyUnsaved: () => 'The disk is full.' };
    const { log, effects } = await runScenario(refunding(server), { environment, respond });
    expect(eventsOf(log, 'call-finished')[0]).toMatchObject({
      outcome: 'skipped',
      text: expect.stringContaining('disk'),
    });
    expect([effects, server.requests]).toEqual([[], []]);
  });

  test('that reaches no server costs nothing, is no side effect, and is caught as a loop', async () => {
    const server = await serveMcp();
    await server.close();
    const input = { tools: [toolAt(server, 'refund', { costUsd: 0.1 })] };
    const { effects, costUsd, stoppedBy } = await runScripted(input, () => refund('A-1'), { respond });
    expect([effects, costUsd < 0.1, stoppedBy]).toEqual([[], true, 'repeat']);
  });

  test('is not made without a yes', async () => {
    const server = await serveMcp();
    const { log } = await runScripted(refunding(server), [refund('A-1')], { respond: approveAll(false) });
    expect([outcomesOf(log), server.requests]).toEqual([['denied'], []]);
  });

  test.each([
    ['goes on', undefined],
    ['is stopped', AbortSignal.abort()],
  ])('that was cut off has an unknown outcome when its run %s', async (_, signal) => {
    const server = await serveMcp();
    const input = refunding(server, { tools: [toolAt(server, 'refund', { costUsd: 0.1 })] });
    const { log } = await runScripted(input, [refund('A-1')], { respond });
    const prefix = log.slice(0, log.findIndex(({ type }) => type === 'call-started') + 1);
    const again = await runScripted(input, [], { prefix, respond, signal });
    expect([outcomesOf(again.log), again.effects.length, server.calls.length]).toEqual([['unknown'], 1, 1]);
    expect(again.costUsd).toBeGreaterThan(0.1);
  });

  test('with an unknown outcome is asked about before it is made again', async () => {
    const server = await serveMcp();
    const [input, script] = [refunding(server, { guards: { approval: false } }), [refund('A-1'), refund('a-1')]];
    const { log } = await runScripted(input, script.slice(0, 1));
    const prefix = log.slice(0, log.findIndex(({ type }) => type === 'call-started') + 1);
    const again = await runScripted(input, script, { prefix });
    expect(openWaits(again.run.state)).toMatchObject([{ reasons: [{ guard: 'duplicate-effect' }] }]);
    expect(server.calls).toHaveLength(1);
  });

  test('is never repeated, wherever the log is cut', async () => {
    const server = await serveMcp();
    const script = [refund('A-1'), [refund('B-2'), refund('C-3')]];
    const { log } = await runScripted(refunding(server), script, { respond });
    for (let length = 1; length < log.length; length++) {
      const once = await runScripted(refunding(server), script, { prefix: cutLog(log, length), respond });
      const saved = checkEvents(JSON.parse(JSON.stringify(cutLog(once.log, Math.ceil(length / 2)))));
      const twice = await runScripted(refunding(server), script, { prefix: saved, respond });
      expect([once.toolCalls, twice.toolCalls]).toEqual([3, 3]);
    }
    expect(server.calls.map(({ id }) => id)).toEqual(['A-1', 'B-2', 'C-3']);
  });

  test('that the parent never made is made by its fork', async () => {
    const server = await serveMcp();
    const { log } = await runScripted(refunding(server), [refund('A-1')], { respond });
    const script = [refund('B-2'), refund('A-1')];
    const fork = await runScripted(refunding(server), script, { prefix: cutLog(log, 1), respond });
    expect(eventsOf(fork.log, 'call-finished').map(({ text, replayed }) => [text, replayed])).toEqual([
      ['Refunded B-2.', undefined],
      ['Refunded A-1.', true],
    ]);
    expect(server.calls.map(({ id }) => id)).toEqual(['A-1', 'B-2']);
  });

  test('that the parent could not start is made by its fork', async () => {
    const [server, environment] = [await serveMcp(), { whyUnsaved: () => 'The disk is full.' }];
    const { log } = await runScenario(refunding(server), { environment, respond });
    await runScripted(refunding(server), [refund('A-1')], { prefix: cutLog(log, 1), respond });
    expect(server.calls).toHaveLength(1);
  });

  test.each([
    [{ note: null, id: 'A-1' }, 0],
    [{ id: 'A-1' }, 1],
    [{ id: 'A-1', note: 'null' }, 1],
  ])('is answered from the record only for the very same arguments: %j', async (given, made) => {
    const input = { tools: [{ name: 'save', code: 'return "Saved."' }] };
    const run = async (args, prefix) => {
      const opened = await openScripted(input, [call('save', args)], prefix);
      opened.ports.tools.run = async () => ({ outcome: 'ok', text: 'Saved.', ms: 1 });
      await drive(opened, { respond });
      return opened.log;
    };
    const fork = await run(given, cutLog(await run({ id: 'A-1', note: null }), 1));
    expect(eventsOf(fork, 'call-started')).toHaveLength(made);
  });

  test('ends at Stop', async () => {
    const server = await serveMcp({ tools: SILENT_REFUND });
    const [run, stop] = [await openScripted(refunding(server), [refund('A-1')]), new AbortController()];
    const playing = drive(run, { respond, signal: stop.signal });
    await vi.waitUntil(() => server.calls.length);
    stop.abort();
    await playing;
    expect([outcomesOf(run.log), run.state.ended.status]).toEqual([['unknown'], 'cancelled']);
  });

  test.each([
    ['on a server', async () => refunding(await serveMcp({ tools: SILENT_REFUND }))],
    ['in the sandbox', async () => coding('for (;;);')],
  ])('%s ends at the deadline', async (_, scenario) => {
    const input = { ...(await scenario()), guards: { deadline: { toolSeconds: 0.3 } } };
    const result = await runScenario(input, { environment: { startSandbox }, respond });
    expect(eventsOf(result.log, 'call-finished')).toMatchObject([{ outcome: 'timeout', ms: 300 }]);
    expect(firingsOf(result, 'deadline')).toEqual(['stop at 1']);
  });
});

test('code that fails leaves the run to go on', async () => {
  const { log, status } = await runScenario(coding('throw new Error("No.")'), { environment: { startSandbox } });
  expect([outcomesOf(log)[0], status]).toEqual(['error', 'answered']);
});

test.each([
  ['return "Three."', 'Three.', true],
  ['return "Four."', 'Four.', undefined],
])('a fork runs JavaScript again only if it has changed: %s', async (code, text, replayed) => {
  const [before, prepared] = await Promise.all(
    ['return "Three."', code].map((each) => prepareInput(coding(each), { startSandbox })),
  );
  const parent = openScenario(before);
  await drive(parent);
  const prefix = forkLog({ scenario: before.scenario, log: parent.log }, { step: 1, results: [] }, prepared);
  const fork = openScenario(prepared, { prefix });
  await drive(fork);
  expect(eventsOf(fork.log, 'call-finished').map((each) => [each.text, each.replayed])).toEqual([[text, replayed]]);
});

test('a simulated tool beside a real one is not logged as started', async () => {
  const server = await serveMcp();
  const tools = [toolAt(server, 'refund'), { name: 'note' }];
  const { log } = await runScripted({ tools }, [[call('note'), refund('A-1')]], { respond });
  expect(eventsOf(log, 'call-started').map(({ tool }) => tool)).toEqual(['refund']);
});

test('real tools never run without guards', async () => {
  await expect(runWithoutGuards(await prepareInput(coding('return 1')))).rejects.toThrow('simulated tools');
});

describe('JavaScript and the world', () => {
  const world = { orders: { 'A-1': { paid: 1, id: 9007199254740993n }, 'a/b': 'text' }, refunds: {} };
  const environment = { startSandbox };
  const PAY = 'return ++world.orders["A-1"].paid';
  const finished = (run) => eventsOf(run.log, 'call-finished');
  const runCalls = async (code, turns, more = []) => {
    const input = coding(code, { world, guards: { repeat: false } });
    const run = openScenario(await prepareInput({ ...input, tools: [...input.tools, ...more] }, environment));
    run.ports.model = (await openScripted({}, turns)).ports.model;
    await drive(run);
    return run;
  };

  test('logs each entry that it creates, changes or deletes, and no other', async () => {
    const run = await runCalls(`world.refunds.R = null; delete world.orders["a/b"]; ${PAY}`, [[call('add')]]);
    expect(finished(run)[0].changes).toEqual([
      { path: 'orders/A-1', before: world.orders['A-1'], after: { ...world.orders['A-1'], paid: 2 } },
      { path: 'orders/a/b', before: 'text' },
      { path: 'refunds/R', after: null },
    ]);
  });

  test('shares it with simulated tools, in the order of the calls', async () => {
    const look = { name: 'look', sideEffect: 'read-only', responses: [{ read: 'orders/A-1' }] };
    const run = await runCalls(PAY, [[call('add', { n: 1 }), call('add', { n: 2 }), call('look')]], [look]);
    expect(finished(run).map(({ text }) => text)).toEqual(['2', '3', '{"paid":3,"id":9007199254740993}']);
  });

  test.each([
    ['world.refunds.R = 1; throw new Error("No")', 'No'],
    ['world.count = 1; return 1', 'only collections'],
    ['world.refunds.R = world; return 1', 'The world cannot be written'],
  ])('changes nothing with %s', async (code, said) => {
    const [{ outcome, text, changes }] = finished(await runCalls(code, [[call('add')]]));
    expect([outcome, text, changes]).toEqual(['error', expect.stringContaining(said), undefined]);
  });

  test('makes its change again in a fork', async () => {
    const prepared = await prepareInput(coding(PAY, { world }), environment);
    const parent = openScenario(prepared);
    await drive(parent);
    const prefix = forkLog({ scenario: prepared.scenario, log: parent.log }, { step: 1, results: [] }, prepared);
    const fork = openScenario(prepared, { prefix });
    await drive(fork);
    expect(finished(fork)[0].changes).toMatchObject([{ after: { paid: 2 } }]);
  });
});
