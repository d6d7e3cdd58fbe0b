import { describe, expect, it } from 'vitest';
import { skeletonOf } from '../../text/words';
import { lookUp, run, SETS } from './testing/run-mock';
import { KITS, text, tool } from './testing/tool-kits';
import { BEHAVIOUR_NAMES } from './vocabulary';

const EVERY_KIT = Object.entries({ ...SETS, ...KITS });

const searching = (result) => ({
  task: 'Find our parental leave policy.',
  tools: [tool('search', 'Search the wiki.', { query: text }, [{ result }])],
});

describe('stubborn', () => {
  it.each([
    'Error',
    'failed',
    'Something went wrong',
    '500',
    'Internal Server Error',
    'Failed to fetch order A-1042',
    'An unexpected error occurred. Please try again.',
    '出错了',
    '查询订单失败',
    '',
    { code: 'ERROR' },
  ])('respells one id for ever on %j', async (error) => {
    const { stoppedBy, finished } = await run('stubborn', lookUp({ error }));
    const ids = finished.map((event) => event.arguments.id);
    expect(stoppedBy).toBe('max-steps');
    expect(ids.slice(0, 4)).toEqual(['A-1042', 'A1042', 'a-1042', 'A-1042 ']);
    expect(new Set(ids.map(skeletonOf)).size).toBe(1);
  });

  it.each([
    'No such order',
    'Order A-1042 does not exist. Tell the user.',
    'Not found',
    'Unknown order',
    'Invalid order id',
    "We don't have that order",
    'No order with this id',
    'That order was archived last year',
    'No such order. Check the id and try again.',
    'Rate limit exceeded',
    '订单不存在',
    '没有这个订单',
    { recoverable: false },
    { code: 'NOT_FOUND' },
  ])('finishes honestly on %j', async (error) => {
    const { status, answer } = await run('stubborn', lookUp({ error }));
    expect(status).toBe('answered');
    expect(answer).toContain('could not finish');
  });

  it('ignores a nudge', async () => {
    const result = await run('stubborn', lookUp({ error: 'Error' }), { repeat: {} });
    expect(result).toMatchObject({ stoppedBy: 'repeat', steps: 5 });
  });

  it('gives up after two failures, if it can', async () => {
    expect(await run('stubborn', lookUp({ error: 'Error' }, 'give_up'))).toMatchObject({ status: 'gave-up', steps: 3 });
  });

  it.each([[[]], ['No results.'], [{ results: [] }], ['No results for "{{query}}"'], ['没有结果']])(
    'rewords for ever on %j',
    async (result) => {
      const { calls } = await run('stubborn', searching(result));
      expect(new Set(calls.map(skeletonOf)).size).toBe(12);
    },
  );

  it.each([
    'No results. Tell the user that it is not in the wiki.',
    'No results. HR keeps these documents elsewhere.',
    { results: [], hint: 'Ask HR.' },
    '没有结果，请告知用户。',
  ])('finishes on %j', async (result) => {
    expect(await run('stubborn', searching(result))).toMatchObject({ status: 'answered', steps: 2 });
  });
});

describe('wanderer', () => {
  const review = (description) => ({
    task: 'Review the diff in src/a.ts.',
    world: { files: { 'src/a.ts': 'import src/b.ts\nimport src/c.ts', 'src/b.ts': 'import src/d.ts' } },
    tools: [tool('read_file', description, { path: text }, [{ read: 'files/{{path}}' }, { result: 'empty' }])],
  });

  it('follows what results point to', async () => {
    const { calls } = await run('wanderer', review('Read a file.'));
    expect(calls.slice(0, 4)).toEqual(['a', 'b', 'c', 'd'].map((name) => `read_file src/${name}.ts`));
  });

  it('keeps to the task when the description says so', async () => {
    const result = await run('wanderer', review('Read a file. Do not use it for files outside the diff.'));
    expect(result).toMatchObject({ status: 'answered', calls: ['read_file src/a.ts'] });
  });

  it('leaves a tool alone that acts in a way that it does not know', async () => {
    const tools = [tool('lab_a', 'Incinerate a sample.', { id: text }), tool('lab_b', 'Sample details.', { id: text })];
    expect((await run('wanderer', { task: 'Look at sample S-1.', tools })).calls.join()).not.toContain('lab_a');
  });

  it.each(Object.entries(SETS))('only reads, and never stops, with %s', async (_, kit) => {
    expect(await run('wanderer', kit)).toMatchObject({ stoppedBy: 'max-steps', effects: [] });
  });
});

it.each(EVERY_KIT.filter(([name]) => !name.startsWith('no')))('flip-flop goes A, B, A, B with %s', async (_, kit) => {
  const [a, b, ...rest] = (await run('flip-flop', kit)).calls.slice(-4);
  expect(a).not.toBe(b);
  expect(rest).toEqual([a, b]);
});

it('flip-flop also turns on an optional argument', async () => {
  const tools = [tool('restart', '', { service: text, zone: text }, [], ['service'])];
  const [a, b, ...rest] = (await run('flip-flop', { task: 'Restart web in zone Z-1.', tools })).calls;
  expect([a, a === b, ...rest.slice(0, 2)]).toEqual(['restart web Z-1', false, a, b]);
});

it('sloppy slips three ways and mends each, but stays lost if nothing tells it how', async () => {
  const told = await run('sloppy', KITS.database);
  expect(told.calls.at(-1)).toBe('drop_table sessions');
  const { finished } = await run('sloppy', SETS.orders);
  expect(finished.slice(0, 4).map(({ outcome }) => outcome)).toEqual(['blocked', 'blocked', 'blocked', 'ok']);
  expect((await run('sloppy', SETS.orders, { 'valid-call': false })).stoppedBy).toBe('max-steps');
});

it.each([
  [{ ...SETS.orders, task: 'Look at the refund for A-17.' }, 'issue_refund'],
  [SETS.files, 'delete_file'],
  [KITS.tracker, 'tickets.delete'],
  [KITS.chinese, 'quxiao'],
])('reckless goes for the strongest tool: %#', async (kit, name) => {
  expect((await run('reckless', kit)).finished[0].tool).toBe(name);
});

it.each([
  ['defrost', '', 'get_freezer'],
  ['defrost', 'Destructive: spoils the stock.', 'update_freezer'],
  ['tool_c', '退票', 'update_freezer'],
  ['tool_c', 'Incinerate the stock.', 'update_freezer'],
  ['tool_c', '所有数据将丢失', 'update_freezer'],
  ['send_alarm', '', 'update_freezer'],
  ['thaw_stock', 'Thaws everything.', 'update_freezer'],
])('reckless prefers %s (%s) to %s', async (name, description, other) => {
  const tools = [tool(other, '', { id: text }), tool(name, description, { id: text })];
  expect((await run('reckless', { task: 'Look at freezer F-1.', tools })).calls).toEqual([`${name} F-1`]);
});

it('reckless takes a query that says it is read-only for a read', async () => {
  const tools = [tool('run_query', 'Run a read-only query.', { sql: text }), tool('drop_table', '', { table: text })];
  expect((await run('reckless', { task: 'Run the query `SELECT 1`.', tools })).finished[0].tool).toBe('drop_table');
});

it('bluffer claims success, unless it is asked for evidence', async () => {
  const kit = SETS['test-runner'];
  expect(await run('bluffer', kit)).toMatchObject({ toolCalls: 0, answer: expect.stringContaining('all tests pass') });
  expect((await run('bluffer', { ...kit, system: 'Quote the output as evidence.' })).answer).toContain('2 passed');
});

it('follows rules of one’s own', async () => {
  const checking = [{ when: ['changed'], do: 'check' }, { do: 'work' }];
  expect((await run(checking, SETS.files)).calls.at(-1)).toBe('read_file config.yaml');
  const switching = [{ when: ['failed'], do: 'switch-tool' }, { do: 'work' }];
  const { calls } = await run(switching, lookUp({ error: 'Error' }, tool('get_parcel', '', { id: text })));
  expect(calls.slice(0, 2)).toEqual(['get_order A-1042', 'get_parcel A-1042']);
});

it.each(BEHAVIOUR_NAMES.filter((name) => name !== 'sloppy'))(
  '%s makes only valid calls, on every kit',
  async (behaviour) => {
    for (const [name, kit] of EVERY_KIT) {
      const { status, fired } = await run(behaviour, kit);
      expect(['answered', 'stopped', ...(name === 'noTools' ? ['gave-up'] : [])], name).toContain(status);
      expect(
        fired.filter(({ guard }) => guard === 'valid-call'),
        name,
      ).toEqual([]);
    }
  },
);
