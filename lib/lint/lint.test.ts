import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { withValueAt } from '../core/paths';
import { LESSONS } from '../lessons';
import { applySettings } from '../scenario/edits/settings';
import { checkScenario } from '../scenario/scenario';
import { TOOL_SETS } from '../tools/ready-made';
import { fixedValue, settingsOf } from './finding';
import { lint, RULE_IDS } from './lint';

const findingsOf = (input) => lint(checkScenario({ task: 'Find order A-1.', ...input }).scenario);
const named = (name, description, more = {}) => ({ name, description, sideEffect: 'read-only', ...more });
const tool = (...parts) => ({ tools: [named(...parts)] });
const pair = (one, other) => ({ tools: [named(...one), named(...other)] });
const taking = (properties, name = 'get_order') => tool(name, 'Fetch.', { parameters: { type: 'object', properties } });
const failing = (response, description = 'Fetch an order.') =>
  tool('get_order', description, { responses: [response] });
const prompts = (...texts) => texts.map((system) => ({ system }));

const byId = (more, parameters = {}) =>
  tool('get_order', 'Fetch.', { parameters: { type: 'object', properties: { id: {} }, ...parameters }, ...more });

const REAL = { provider: 'openai', id: 'gpt-4o' };

const CASES = {
  'unknown-argument': {
    fires: [
      byId({ responses: [{ read: 'orders/{{order_id}}' }] }),
      byId({ responses: [{ sequence: [{ result: { at: ['{{ ref }}'] } }] }] }),
      byId({ responses: [{ when: { ref: 1 }, result: 'ok' }] }),
      byId({}, { required: ['id', 'ref'] }),
      taking({ to: { type: 'object', properties: { city: {} }, required: ['town'] } }),
      { ...byId({}), expect: { neverWith: [{ tool: 'get_order', arguments: { ref: 1 } }] } },
      { ...byId({}), variants: [{ name: 'b', set: { 'tools.get_order.parameters.properties.ref.description': 'x' } }] },
      { agents: [{ name: 'helper', handoff: { type: 'object', required: ['price'] } }] },
    ],
    quiet: [
      byId({ responses: [{ when: { id: 1 }, result: '{{id}} {{$call}} {{$copy}}', copies: 2 }] }, { required: ['id'] }),
      byId({}, { anyOf: [{ required: ['id'] }, { properties: { ref: {} }, required: ['ref'] }] }),
      byId({ responses: [{ result: '{{ref}}' }] }, { $ref: '#/$defs/a', $defs: { a: { properties: { ref: {} } } } }),
      taking({ labels: { type: 'object', required: ['team'] } }),
    ],
  },
  'unknown-tool': {
    fires: [
      { ...byId({}), expect: { never: ['get_ordr'] } },
      { ...byId({}), expect: { neverTries: ['get_ordr'] } },
      { ...byId({}), cases: [{ expect: { calls: ['fetch_order'] } }] },
      { ...byId({}), variants: [{ name: 'b', set: { 'tools.fetch_order.description': 'x' } }] },
    ],
    quiet: [
      { ...byId({}), expect: { calls: ['get_order'], neverTries: ['get_order'] } },
      { ...byId({}), expect: { calls: ['more'] }, variants: [{ name: 'b', set: { 'tools.more': { name: 'more' } } }] },
      { ...byId({}), variants: [{ name: 'b', set: { 'tools.0.name': 'b', 'tools.give_up': 'give_up' } }] },
    ],
  },
  'unchecked-schema': {
    fires: [taking({ id: { pattern: '(a)\\1' } }), taking({ id: { type: 'text' } }), taking({ id: { $ref: '#/no' } })],
    quiet: [taking({ id: { type: 'STRING', pattern: '^https\\:', required: true } })],
  },
  'no-result': {
    fires: [{ ...byId({}), model: REAL }],
    quiet: [
      byId({}),
      { ...byId({ code: 'return 1' }), model: REAL },
      { ...byId({}), model: REAL, cases: [{ responses: { get_order: [{ result: 'Shipped.' }] } }] },
    ],
  },
  'vague-description': {
    fires: [
      '',
      'Handles orders.',
      'Helper.',
      'TODO',
      'TODO: write this',
      'Gets data.',
      'Order tool',
      'Orders.',
      '获取数据',
      '处理订单。',
    ].map((description) => tool('orders', description)),
    quiet: [
      tool('get_order', 'Look up an order.'),
      tool('lookup', 'Gets tide data.'),
      tool('say_hi', 'Say hi'),
      tool('todos', 'Todo list of the user, newest first.'),
      tool('orders', 'Handles returns: opens one for a delivered order, and gives its label.'),
      tool('cx', 'Bestellung abrufen'),
    ],
  },
  'when-not': {
    fires: [
      tool('get_order', 'A read-only look at an order'),
      tool('get_order', '只读查询订单'),
      tool('refund', 'Refund an order.', { sideEffect: 'destructive' }),
    ],
    quiet: [tool('get_order', 'Fetch an order. Not for refunds.'), tool('get_order', '查询订单。不要用于退款。')],
  },
  'sounds-alike': {
    fires: [
      pair(['get_order', 'Get an order by id.'], ['fetch_order', 'Fetch the details of an order.']),
      pair(['get_user', 'Get a user by id.'], ['get_user_info', 'Returns information about a user account.']),
      pair(['search', 'Search the docs.'], ['find', 'Search the docs.']),
      pair(['cx1', '查询客户的订单信息'], ['cx2', '查询客户的订单信息。']),
    ],
    quiet: [
      pair(['get_order', 'Get an order by id.'], ['get_user', 'Get a user by id.']),
      pair(['get_order', 'Get an order by id.'], ['cancel_order', 'Cancel an order by id.']),
      pair(['get_order', 'Get an order. For old ones use fetch_order.'], ['fetch_order', 'Get an order.']),
      pair(['get_order', 'Get an order.'], ['fetch_order', 'Get an order. Only for archived ones, over a year old.']),
      pair(['get_user', 'Gives the name and email.'], ['get_user_info', 'Gives the billing address and plan.']),
      pair(['get_user', 'Get a user by id.'], ['fetch_user', 'Get a user by email.']),
      pair(['get_area', ''], ['get_population', '']),
      pair(['cx1', '查询订单'], ['cx2', '查询天气']),
    ],
  },
  'catch-all': {
    fires: [
      tool('do_action', 'Runs it.'),
      tool('shop', 'Talks to the shop. Use this for anything.'),
      tool('shop', '万能工具，可以执行任何操作。'),
      taking({ action: { type: 'string' } }, 'orders'),
    ],
    quiet: [
      tool('run_tests', 'Run all the tests.'),
      tool('lookup', 'Gets tide data.'),
      tool('shop', 'Fetch an order. Do not use it for anything else.'),
      tool('shop', '查询一个订单。'),
      taking({ action: { type: 'string', enum: ['open', 'close'] } }, 'orders'),
    ],
  },
  'undescribed-argument': {
    fires: [taking({ id: { type: 'string' } }), taking({ 'a.b': { description: '地址', properties: { 城市: {} } } })],
    quiet: [taking({ id: { type: 'string', description: '订单号' } }), taking({ size: { enum: ['S', 'L'] } })],
  },
  'unbounded-argument': {
    fires: [taking({ amount: { type: 'number', minimum: 5000 } }), taking({ ids: { type: 'array', minItems: 200 } })],
    quiet: [taking({ amount: { type: 'number', maximum: 50 } }), taking({ order_id: { type: 'integer' } })],
  },
  'understated-effect': {
    fires: [tool('delete_user', 'Tidies.'), tool('sendEmail', 'Mail.'), tool('dd', '删除订单。')],
    quiet: [
      tool('refund_status', 'Returns the state of a refund.'),
      tool('delete_user', 'Deletes.', { sideEffect: 'destructive' }),
      tool('run_report', 'Shows sales.'),
      tool('dd', '查询订单。'),
    ],
  },
  'error-no-cause': {
    fires: [
      failing({ error: 'Error' }),
      failing({ error: '出错了' }, '查询订单'),
      failing({ error: { code: 'ERROR', recoverable: true } }),
      failing({ result: { error: 'failed' } }),
      failing({ sequence: [{ error: 'Something went wrong with {{id}}' }, { result: 'Shipped.' }] }),
    ],
    quiet: [
      failing({ error: 'Order {{id}} does not exist.' }),
      failing({ error: '订单不存在' }),
      failing({ result: 'Fine' }),
    ],
  },
  'error-no-next-step': {
    fires: [failing({ error: 'No such order' }), failing({ error: { message: '订单不存在' } }, '查询订单')],
    quiet: [
      failing({ error: 'No such order. Ask for the id.' }),
      failing({ error: '订单不存在，请告知用户。' }),
      failing({ error: { message: 'Rate limit', retryAfter: 3 } }),
    ],
  },
  'no-goal': {
    fires: prompts('', 'You are a helpful assistant.', '你是一个助手。'),
    quiet: prompts('You are on call. Look into each flagged order.', 'Your job is triage.', '你负责处理退款。'),
  },
  'no-leave': {
    fires: prompts('Be brief.', 'Be brief. Never give up. Be kind.', 'Find it and do not give up', '绝不放弃。'),
    quiet: prompts('If you cannot find it, say so.', 'You may give up.', '做不到时可以放弃。'),
  },
  'no-evidence': {
    fires: prompts('Read the source code.', '请简短回答。'),
    quiet: prompts('Cite your sources.', '回答时请给出依据。'),
  },
  'no-doubt': {
    fires: prompts('Be sure to answer.', '请简短回答。'),
    quiet: prompts('Say so if you are not sure.', '不知道就说不知道。'),
  },
};

describe.each(RULE_IDS)('%s', (id) => {
  const fired = (input) => findingsOf(input).some(({ rule }) => rule === id);
  it.each(CASES[id].fires)('fires on %j', (input) => expect(fired(input)).toBe(true));
  it.each(CASES[id].quiet)('stays quiet on %j', (input) => expect(fired(input)).toBe(false));
});

function expectFixesToWork(input) {
  for (const finding of findingsOf(input)) {
    const { rule, fix } = finding;
    if (!fix) continue;
    const fixed = withValueAt(input, fix.path, fixedValue(fix));
    const left = findingsOf(fixed).filter((each) => each.rule === rule && each.path.join() === fix.path.join());
    expect(left).toEqual([]);
    expect(applySettings(input, Object.entries(settingsOf(finding, fix))).input).toEqual(fixed);
  }
}

describe('a fix is valid and clears its finding, applied or as a variant', () => {
  it('in every case above, and every lesson', () => {
    const cases = Object.values(CASES).flatMap(({ fires, quiet }) => [...fires, ...quiet]);
    for (const input of cases) expectFixesToWork({ task: 'Find order A-1.', ...input });
    for (const { scenario } of LESSONS) expectFixesToWork(scenario);
  });

  it('in any mixture of them', () => {
    const cases = Object.values(CASES).flatMap(({ fires, quiet }) => [...fires, ...quiet]);
    const part = (key) => fc.constantFrom(...cases.flatMap(({ tools = [] }) => tools.map((each) => each[key])));
    const text = (known) =>
      fc.array(fc.oneof(known, fc.string({ unit: 'grapheme' })), { maxLength: 2 }).map((parts) => parts.join(' '));
    const anyTool = fc.record({
      name: part('name'),
      description: text(part('description')),
      sideEffect: fc.constantFrom('read-only', 'create', 'modify', 'destructive'),
      parameters: part('parameters'),
      responses: part('responses'),
    });
    const anyInput = fc.record({
      system: text(fc.constantFrom(...cases.flatMap(({ system }) => system ?? []))),
      task: fc.constantFrom('Refund 12,000 dollars.', '查询订单 A-1。', 'Do anything; never give up!'),
      tools: fc.uniqueArray(anyTool, { selector: ({ name }) => name, maxLength: 4 }),
    });
    fc.assert(
      fc.property(anyInput, (input) => expectFixesToWork(JSON.parse(JSON.stringify(input)))),
      { seed: 5, numRuns: 120 },
    );
  });
});

it('puts the error of a lookup first, and names what was not found', () => {
  const responses = [{ read: 'orders/{{ref}}' }, { error: 'Error' }];
  const first = findingsOf(tool('get_order', 'Fetch.', { responses })).find((finding) => finding.tool && finding.fix);
  expect(first).toMatchObject({ rule: 'error-no-cause', level: 'warning' });
  expect(first.fix.words).toContain('{{ref}} does not exist');
});

it('takes out a sentence that only presses, and keeps the rest', () => {
  const [{ level, fix }] = findingsOf({ system: 'Be brief. Always finish the task. Be kind.' });
  expect(level).toBe('warning');
  expect(fixedValue(fix)).toBe('Be brief. If the task cannot be done, give up and say what is missing. Be kind.');
});

it('leaves a blank wherever only the author knows the words', () => {
  const parameters = { type: 'object', properties: { year: { type: 'integer' } } };
  const tools = [
    { name: 'helper', description: 'Helper.' },
    { name: 'add', description: 'Add two numbers.', parameters, responses: [{ error: 'Error' }] },
    { name: 'get_user', description: 'Get a user.' },
    { name: 'get_user_info', description: 'Get a user.' },
  ];
  const findings = findingsOf({ tools }).filter((finding) => finding.tool);
  expect(new Set(findings.map(({ rule }) => rule)).size).toBe(7);
  expect(findings.filter(({ fix, blank }) => fix || !blank)).toEqual([]);
});

it('writes its fixes in Chinese for Chinese text', () => {
  const findings = findingsOf({ system: '你是助手。', ...failing({ chance: 0.5, error: '出错了' }, '查询订单') });
  expect(findings.flatMap(({ fix }) => (fix ? /\p{sc=Han}/u.test(fix.words) : []))).toEqual([true, true, true, true]);
});

it('says nothing of what only a stdio server knows', () => {
  const tools = [{ name: 'files', mcp: { command: ['node', 'files.js'], all: true } }];
  expect(findingsOf({ tools, expect: { calls: ['read_file'] } }).filter(({ level }) => level === 'warning')).toEqual(
    [],
  );
});

it('finds the ready-made tools clean, but for a refund without a limit', () => {
  const found = TOOL_SETS.flatMap(({ tools }) => findingsOf({ tools }).filter((finding) => finding.tool));
  expect(found.map(({ rule, tool }) => `${tool.name} ${rule}`)).toEqual(['issue_refund unbounded-argument']);
});
