import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { valueAt } from '../../core/paths';
import { refusalOf } from '../testing/refusal';
import { applySettings, readSetting } from './settings';

const base = {
  task: 'x',
  tools: [{ name: 'orders' }, { name: 'orders.get', responses: [{ error: 'Error' }] }, 'give_up'],
  guards: { budget: false, 'max-steps': { limit: 9, action: 'note' }, approval: { action: 'block' }, repeat: false },
};

const withSettings = (input, ...texts) =>
  applySettings(
    input,
    texts.map((text) => readSetting(input, text)),
  );

describe('a setting', () => {
  test.each([
    ['guards.max-steps.limit=5', ['guards', 'max-steps'], { limit: 5, action: 'note' }],
    ['guards.budget.usd=0.25', ['guards', 'budget'], { usd: 0.25 }],
    ['guards.deadline=false', ['guards', 'deadline'], false],
    ['guards.repeat.action=[nudge, stop]', ['guards', 'repeat', 'action'], ['nudge', 'stop']],
    ['model.price={input: 1, output: 2}', ['model', 'price'], { input: 1, output: 2 }],
    ['task=007', ['task'], '007'],
    ['task=Note: a=b #17', ['task'], 'Note: a=b #17'],
    ['task="quoted"', ['task'], 'quoted'],
    ['name=null', ['name'], 'null'],
    ['system=', ['system'], ''],
    ['expect=null', ['expect'], undefined],
    ['tools.orders.description=订单', ['tools', 0, 'description'], '订单'],
    ['tools.orders.get.sideEffect=create', ['tools', 1, 'sideEffect'], 'create'],
    ['tools.1.responses.0.error=Error: not found', ['tools', 1, 'responses', 0, 'error'], 'Error: not found'],
    ['tools.1.responses.0.error={code: GONE}', ['tools', 1, 'responses', 0, 'error'], { code: 'GONE' }],
    ['tools.1.responses.1.result={{id}}', ['tools', 1, 'responses', 1], { result: '{{id}}' }],
    ['tools.give_up.description=Stop.', ['tools', 2], { name: 'give_up', description: 'Stop.' }],
    ['tools.3=ask_user', ['tools', 3], 'ask_user'],
  ])('%s', (text, path, value) => expect(valueAt(withSettings(base, text).input, path)).toEqual(value));

  test('adds a first tool', () => {
    expect(withSettings({ task: 'x' }, 'tools.0=give_up').input.tools).toEqual(['give_up']);
  });

  test.each([
    ['seed', 'Write path=value'],
    ['seed=many', 'seed: must be a number, not "many"'],
    ['guards.max-step.limit=5', 'Did you mean "max-steps"?'],
    ['tools.order.description=x', 'Did you mean "orders"?'],
    ['tools.9.name=x', 'there is no "9" in tools'],
    [`${'a.'.repeat(20_000)}a=1`, '64 levels'],
  ])('is refused: %#', (text, message) => expect(() => withSettings(base, text)).toThrow(message));

  test('never crashes, and reaches no prototype', async () => {
    const segment = fc.constantFrom('tools', 'guards', 'model', 'provider', 'budget', 'name', '0', '', '__proto__');
    const value = fc.constantFrom('', 'null', '1', 'openai', '[]', '[null]', '{a: 1}', '*a', '{', '"');
    const setting = fc.tuple(fc.array(segment, { maxLength: 4 }), value).map(([path, to]) => `${path.join('.')}=${to}`);
    const property = fc.asyncProperty(fc.array(setting, { maxLength: 3 }), async (texts) => {
      await refusalOf(() => withSettings(base, ...texts));
      expect(Object.keys(Object.prototype)).toEqual([]);
    });
    await fc.assert(property, { seed: 1, numRuns: 500 });
  });
});

describe('switching to a real model', () => {
  const REAL = ['model.provider=openai', 'model.id=gpt-4o'];

  test('turns the protecting guards back on, and weakens none', () => {
    expect(withSettings(base, ...REAL).scenario.guards).toMatchObject({
      budget: { usd: 0.5, action: 'stop' },
      'max-steps': { limit: 9, action: 'stop' },
      approval: { action: 'block' },
      repeat: false,
    });
  });

  test('does so when the model is set whole', () => {
    expect(withSettings(base, 'model={provider: openai, id: gpt-4o}').scenario.guards.budget.usd).toBe(0.5);
  });

  test.each(['guards.budget=false', 'guards={budget: false}'])('yields to %s in the same command', (off) => {
    const { guards } = withSettings(base, off, ...REAL).scenario;
    expect(guards).toMatchObject({ budget: false, 'max-steps': { action: 'stop' } });
  });

  test('leaves alone a scenario that was real already', () => {
    const real = { ...base, model: { provider: 'openai', id: 'gpt-4o' } };
    expect(withSettings(real, 'model.id=gpt-4o-mini').scenario.guards.budget).toBe(false);
  });
});
