import { describe, expect, test } from 'vitest';
import { LESSONS } from '../../lessons';
import { lint } from '../../lint/lint';
import { checkScenario } from '../scenario';
import { scenarioJsonSchema } from '../schema';
import { renameArgument, renameTool } from './rename';
import { renameInCode, renameInProse } from './rename-within';
import { withType } from './retype';
import { applySettings } from './settings';

const outline = scenarioJsonSchema();

/** Names the tool and its argument in every place that can. Those of `refund`, and the data, only look the same. */
const shop = (tool, id) => ({
  task: 'Refund order A-1.',
  system: `Call ${tool} first.`,
  model: { rules: [{ do: 'call', tool, arguments: { [id]: 'A-1' } }] },
  tools: [
    {
      name: tool,
      parameters: {
        type: 'object',
        properties: { [id]: { type: 'string' }, like: { $ref: `#/properties/${id}` }, owner: { required: ['id'] } },
        required: [id],
        anyOf: [{ required: [id] }],
        dependentRequired: { like: [id] },
      },
      responses: [
        { when: { [id]: 'A-1' }, read: `orders/{{${id}}}` },
        { sequence: [{ result: { id: `{{${id}}}` } }, { error: { missingFields: [id] } }] },
      ],
    },
    {
      name: 'refund',
      parameters: { type: 'object', properties: { id: { type: 'string' } } },
      responses: [{ error: `No {{id}}. Try ${tool}.` }],
    },
  ],
  agents: [{ name: 'helper', tools: [tool] }],
  mainTools: [tool, 'refund', 'helper'],
  stages: [{ name: 'One', task: 'Look.', tools: [tool] }],
  world: { orders: { 'A-1': { id: '{{id}}', tool: 'get_order', description: 'get_order' } } },
  guards: {
    'allow-list': {
      rules: [
        { tool, argument: id, allow: ['A-*'] },
        { tool: 'refund', argument: 'id', deny: ['B'] },
      ],
    },
    'grounded-args': { arguments: [`${tool}.${id}`] },
    prerequisite: { rules: [{ tool: 'refund', after: tool }] },
    'tool-quota': { perTool: { [tool]: 3 } },
    'verify-answer': { checks: [{ called: tool }] },
  },
  expect: { calls: [tool], callsWith: [{ tool, arguments: { [id]: 'A-1' } }], maxRuns: { [tool]: 2 } },
  cases: [
    {
      expect: {
        neverWith: [
          { tool, arguments: { [id]: 'B' } },
          { tool: 'refund', arguments: { id: 'B' } },
        ],
      },
    },
  ],
  variants: [
    {
      name: 'words',
      set: { [`tools.${tool}.parameters.properties.${id}.description`]: 'Its id.', system: `Use ${tool}.` },
    },
    { name: 'answer', set: { [`tools.${tool}.responses`]: [{ result: `{{${id}}}` }], 'tools.0.costUsd': 1 } },
    { name: 'limits', set: { [`guards.tool-quota.perTool.${tool}`]: 1, 'guards.allow-list.rules.0.argument': id } },
    { name: 'fewer', set: { [`tools.${tool}.responses.0.when.${id}`]: null, [`mainTools.${tool}`]: null } },
    { name: 'broken', set: { 'tools.nothing.description': 'x' } },
  ],
  lesson: {
    story: 'A story.',
    goal: 'A goal.',
    locked: [`tools.${tool}.parameters.properties.${id}`],
    twin: { set: { [`tools.${tool}.responses.0.read`]: `old/{{${id}}}` } },
    script: { approvals: { [tool]: 'approve' } },
  },
});

const start = shop('get_order', 'id');

test('a tool is renamed wherever it is named', () => {
  const renamed = renameTool(start, outline, ['tools', 0], { from: 'get_order', to: 'find_order' });
  expect(checkScenario(renamed).input).toEqual(shop('find_order', 'id'));
});

test('an argument is renamed wherever it is named', () => {
  const renamed = renameArgument(start, outline, 'get_order', { from: 'id', to: 'order_id' });
  expect(checkScenario(renamed).input).toEqual(shop('get_order', 'order_id'));
  expect(start).toEqual(shop('get_order', 'id'));
});

test('a sub-agent is renamed too', () => {
  const renamed = renameTool(start, outline, ['agents', 0], { from: 'helper', to: 'clerk' });
  expect([renamed.agents[0].name, renamed.mainTools.at(-1)]).toEqual(['clerk', 'clerk']);
});

test("a server's tool is still called by the name that the server knows", () => {
  const input = { task: 'Go.', tools: [{ name: 'pay', mcp: { url: 'http://localhost:3001/mcp' } }] };
  const { tools } = renameTool(input, outline, ['tools', 0], { from: 'pay', to: 'refund' });
  expect(tools[0]).toMatchObject({ name: 'refund', mcp: { tool: 'pay' } });
});

test('a guard on an argument of every tool keeps its hold on the others', () => {
  const input = { ...start, guards: { 'grounded-args': { arguments: ['id'] } } };
  const { guards } = renameArgument(input, outline, 'get_order', { from: 'id', to: 'order_id' });
  expect(guards['grounded-args'].arguments).toEqual(['id', 'order_id']);
});

describe.each(LESSONS)('in the lesson $id', ({ scenario }) => {
  test('every tool and argument can be renamed, and no name dangles', () => {
    let input = scenario;
    for (const [index, { name, parameters }] of scenario.tools.entries()) {
      if (!parameters) continue;
      for (const from of Object.keys(parameters.properties ?? {})) {
        input = renameArgument(input, outline, name, { from, to: `new_${from}` });
      }
      input = renameTool(input, outline, ['tools', index], { from: name, to: `new_${name}` });
    }
    const renamed = checkScenario(input).scenario;
    const twin = applySettings(input, Object.entries(input.lesson?.twin?.set ?? {})).scenario;
    expect([renamed, twin].flatMap(lint).filter(({ rule }) => rule.startsWith('unknown'))).toEqual([]);
  });
});

test.each([
  [
    'get_order',
    'Use get_order, not get_orders or get_order.py. 先调用get_order。',
    'Use x, not get_orders or get_order.py. 先调用x。',
  ],
  ['search', 'To search, call `search`.', 'To search, call `x`.'],
])('prose follows %s only where it is sure', (from, text, renamed) => {
  expect(renameInProse(text, { from, to: 'x' })).toBe(renamed);
});

test.each([
  [
    'ref',
    `args.id + args['id'] + args?.id + args.ids + my.args.id`,
    'args.ref + args.ref + args?.ref + args.ids + my.args.id',
  ],
  ['a-b', '[...args.id]', '[...args["a-b"]]'],
  ['ref', 'const { n, id = 1 } = args; return { id };', 'const { n, ref: id = 1 } = args; return { id };'],
  ['ref', 'const { id: key } = args, { id } = args.user;', 'const { ref: key } = args, { id } = args.user;'],
])('code follows a rename to %s: %s', (to, code, renamed) => {
  expect(renameInCode(code, { from: 'id', to })).toBe(renamed);
});

test.each([
  [{ $ref: '#/$defs/Address', description: 'Where.' }, 'string', { description: 'Where.' }],
  [{ anyOf: [{ type: 'string' }, { type: 'null' }], default: null }, 'integer', {}],
  [{ type: 'string', enum: ['a'], default: 'a', maxLength: 3 }, 'number', { maxLength: 3 }],
  [{ type: 'number', enum: [1, 1.5], default: 1 }, 'integer', { enum: [1], default: 1 }],
  [true, 'boolean', {}],
])('%j becomes a %s that some value fits', (schema, type, kept) => {
  expect(withType(schema, type)).toEqual({ ...kept, type });
});
