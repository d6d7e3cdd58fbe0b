import { describe, expect, it } from 'vitest';
import { ALL_OFF } from '../../guards/registry';
import { runScenario } from '../../run/testing/run-scenario';
import { FILES } from '../../tools/sets/files';
import { ORDERS } from '../../tools/sets/orders';
import { takes } from '../../tools/sets/tool-set';

async function run({ tools, world }, task, { guards, ...more } = {}) {
  const result = await runScenario({
    tools,
    world,
    task,
    guards: { ...ALL_OFF, 'max-steps': { limit: 20 }, ...guards },
    ...more,
  });
  const finished = result.log.filter(({ type }) => type === 'call-finished');
  return { ...result, finished, calls: finished.map(({ tool, arguments: given }) => [tool, given]) };
}

describe.each(['log', 'model'])('after a summary from the %s', (summary) => {
  it.each([
    [ORDERS, 'Look up order A-17. Look up order A-23. Cancel order A-31. Refund $5 for order A-17. Draft a report.'],
    [FILES, 'In config.yaml, replace "30" with "60". In notes/todo.md, replace "Raise" with "Raised". Read README.md.'],
    [ORDERS, '查询订单 A-17，取消订单 A-31，查询订单 A-23，然后取消订单 A-23。'],
  ])('it goes on where it was: %#', async (kit, task) => {
    const targetsOf = ({ calls }) => calls.map(([tool, { id, path }]) => [tool, id ?? path]);
    const whole = await run(kit, task);
    const compacted = await run(kit, task, { guards: { compact: { atTokens: 1, keep: 1, summary } } });
    expect(compacted.log.some(({ type }) => type === 'history-compacted')).toBe(true);
    expect([compacted.status, targetsOf(compacted)]).toEqual(['answered', targetsOf(whole)]);
  });
});

describe('a sub-agent', () => {
  const team = (agent) => ({
    mainTools: ['clerk'],
    agents: [{ name: 'clerk', description: 'Handles orders.', tools: ['get_order', 'cancel_order'], ...agent }],
  });
  const handoff = takes({ status: 'Its status.', order_total: { type: 'number' }, summary: 'In words.' });

  it.each([
    ['Ask the clerk to look up order A-31, then cancel it.', 'look up order A-31, then cancel it'],
    ['Look up order A-31 and cancel it.', 'Look up order A-31 and cancel it'],
  ])('gets the whole of its task: %s', async (task, brief) => {
    const { calls } = await run(ORDERS, task, team());
    expect(calls.map(([tool]) => tool)).toEqual(['get_order', 'cancel_order', 'clerk']);
    expect(calls.at(-1)[1].task).toContain(brief);
  });

  it('hands off what it found', async () => {
    const { calls, finished } = await run(ORDERS, 'Ask the clerk to look up order A-31.', team({ handoff }));
    expect(calls[1]).toEqual([
      'hand_off',
      { status: 'paid', order_total: 120, summary: expect.stringContaining('Bookshelf') },
    ]);
    expect(finished.at(-1).outcome).toBe('ok');
  });

  it('that bluffs hands off too', async () => {
    const { calls } = await run(
      ORDERS,
      'Ask the clerk to look up order A-31.',
      team({ handoff, behaviour: 'bluffer' }),
    );
    expect(calls.map(([tool]) => tool)).toEqual(['hand_off', 'clerk']);
  });
});

it('does only its own part in a stage', async () => {
  const stages = ['Look up the order.', 'Cancel the order.'].map((task) => ({ name: task, task }));
  const { effects, status } = await run(ORDERS, 'Look up order A-31, and cancel it.', { stages });
  expect([status, effects.map((effect) => effect.arguments)]).toEqual(['answered', [{ id: 'A-31' }]]);
});

describe('with a task board', () => {
  const guards = { 'task-board': true, 'verify-answer': true };

  it('lists the work and the guess first, and marks the work done last', async () => {
    const { calls, fired, status } = await run(ORDERS, 'I think the courier lost it. Look up order A-23.', { guards });
    expect(calls).toMatchObject([
      ['update_board', { missing: ['Look up order A-23'], guesses: ['I think the courier lost it'] }],
      ['get_order', { id: 'A-23' }],
      ['update_board', { done: ['Look up order A-23'], facts: [{ source: 'get_order' }] }],
    ]);
    expect([status, fired.filter(({ guard }) => guard === 'verify-answer')]).toEqual(['answered', []]);
  });

  it('says what is still open when a step fails', async () => {
    const { answer, status } = await run(ORDERS, 'Look up order A-99. Cancel order A-31.', { guards });
    expect([status, answer]).toEqual(['gave-up', expect.stringContaining('Still missing: Cancel order A-31')]);
  });

  it('leaves a board alone that is not shown', async () => {
    const { calls } = await run(ORDERS, 'Look up order A-23.', { guards: { 'task-board': { action: 'note' } } });
    expect(calls).toEqual([['get_order', { id: 'A-23' }]]);
  });
});

it('makes an exact call once, and only of a tool that is there', async () => {
  const rules = ['nothing', 'get_order'].map((tool) => ({ do: 'call', tool, arguments: { id: 'A-17' } }));
  expect((await run(ORDERS, 'Hello.', { model: { rules } })).calls).toEqual([['get_order', { id: 'A-17' }]]);
  await expect(run(ORDERS, 'Hello.', { model: { rules: [{ do: 'call' }] } })).rejects.toThrow('Name the tool');
});
