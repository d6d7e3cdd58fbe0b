import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import * as z from 'zod';
import { checkScenario } from '../scenario/scenario';
import { readScenario } from '../scenario/yaml/scenario-file';
import { TOOL_SETS } from '../tools/ready-made';
import { activeGuards, GUARDS } from './registry';

const fileOf = (name) => new URL(`./rules/${name}`, import.meta.url);

function* optionsIn(schema) {
  for (const [name, option] of Object.entries(schema.properties ?? {})) {
    yield [name, option];
    yield* optionsIn(option.items ?? option);
  }
}

test('every file in rules/ is a registered guard, and every guard has its file', () => {
  const files = readdirSync(fileOf('')).filter((name) => !name.endsWith('.test.ts'));
  expect(files.sort()).toEqual(GUARDS.map(({ id }) => `${id}.ts`).sort());
});

describe.each(GUARDS)('$id', (guard) => {
  test('has a table of cases that fire and cases that stay quiet', () => {
    const table = fileOf(`${guard.id}.test.ts`);
    expect(existsSync(table) && readFileSync(table, 'utf8')).toMatch(/tableOf\(.*\bfires\b/s);
  });

  test('has all that its form needs', () => {
    const options = [...optionsIn(z.toJSONSchema(guard.options, { io: 'input' }))];
    expect(options.filter(([, { title, description }]) => !title || !description)).toEqual([]);
    expect(Object.keys(guard.options.shape)).toContain(guard.dial?.option ?? 'action');
    expect(guard.options.safeParse({ ...guard.example, action: 'note' }).error).toBeUndefined();
    expect(guard.options.safeParse(guard.example).error).toBeUndefined();
  });
});

test('the opt-in guards are off until a scenario sets them', () => {
  const idsOn = (guards) =>
    activeGuards(checkScenario({ task: 'Work.', guards }).scenario.guards).map(({ guard }) => guard.id);
  expect(GUARDS.map(({ id }) => id).filter((id) => !idsOn({}).includes(id))).toEqual([
    'spend-rate',
    'allow-list',
    'permission',
    'plan-first',
    'prerequisite',
    'grounded-args',
    'task-board',
  ]);
  expect(idsOn({ 'spend-rate': { usdPerMinute: 1 } })).toContain('spend-rate');
});

describe('a setting that could never do its work is an error', () => {
  const tools = TOOL_SETS.find(({ id }) => id === 'orders').tools;
  const bounds = (rule) => ({ 'allow-list': { rules: [{ tool: 'issue_refund', argument: 'amount', ...rule }] } });
  const order = (...rules) => ({ prerequisite: { rules } });

  test.each([
    [
      bounds({ tool: 'issue_refnd', max: 1 }),
      'rules[0].tool: there is no tool named "issue_refnd". Did you mean "issue_refund"?',
    ],
    [bounds({ argument: 'amont', max: 1 }), 'issue_refund has no argument named "amont". Did you mean "amount"?'],
    [bounds({ argument: 'amount.cents', max: 1 }), 'has no argument named "amount.cents"'],
    [bounds({}), 'needs allow, deny, min or max'],
    [bounds({ min: 2, max: 1 }), 'is above max'],
    [bounds({ until: 'end', max: 1 }), 'rules[0].until: issue_refund has no argument'],
    [bounds({ allow: ['*', '{a'] }), 'allow[1]: is not a glob'],
    [{ 'allow-list': true }, 'has nothing to enforce'],
    [{ 'spend-rate': true }, 'usdPerMinute: is missing'],
    [{ permission: { granted: ['a'] } }, 'has nothing to enforce'],
    [order(), 'has nothing to enforce'],
    [order({ tool: 'issue_refund', after: 'get_ordr' }), 'Did you mean "get_order"?'],
    [order({ tool: 'issue_refund', after: 'get_order', same: 'amount' }), 'get_order has no argument'],
    [
      order({ tool: 'get_order', after: 'cancel_order' }, { tool: 'cancel_order', after: 'get_order' }),
      'wait for itself',
    ],
    [{ 'tool-quota': { perTool: { getorder: 1 } } }, 'perTool.getorder: there is no tool'],
    [{ 'grounded-args': { arguments: ['order_id'] } }, 'no tool has an argument named "order_id"'],
    [{ 'grounded-args': { arguments: ['get_order.amount'] } }, 'get_order has no argument'],
    [{ 'verify-answer': { checks: [{ called: 'run_tests' }] } }, 'there is no tool'],
    [{ 'verify-answer': { checks: [{}] } }, 'needs contains, lacks or called'],
  ])('%j', (guards, message) => {
    expect(() => checkScenario({ task: 'Work.', tools, guards })).toThrow(message);
  });

  test.each(['plan-first', 'grounded-args'])('%s with no tool that it applies to', (id) => {
    const scenario = { task: 'Work.', tools: [{ name: 'now', sideEffect: 'read-only' }], guards: { [id]: true } };
    expect(() => checkScenario(scenario)).toThrow('has nothing to enforce');
  });

  test('and names its line', () => {
    const text = 'task: Work.\ntools: [{ name: read }]\nguards:\n  tool-quota:\n    perTool:\n      raed: 1\n';
    expect(() => readScenario(text)).toThrow(/^Line 6: .*Did you mean "read"\?/);
  });

  test('but an argument behind a reference, a list or a free-form object exists', () => {
    const properties = { edits: { type: 'array', items: { $ref: '#/$defs/edit' } }, env: { type: 'object' } };
    const parameters = { properties, $defs: { edit: { properties: { path: {}, next: { $ref: '#/$defs/edit' } } } } };
    const rules = ['edits.path', 'edits.next.path', 'env.HOME'].map((argument) => ({
      tool: 'edit',
      argument,
      deny: ['a'],
    }));
    const scenario = { task: 'Work.', tools: [{ name: 'edit', parameters }], guards: { 'allow-list': { rules } } };
    expect(() => checkScenario(scenario)).not.toThrow();
  });
});
