import { expect, test } from 'vitest';
import { adoptVariant } from './variant';

const terse = { name: 'terse', set: { system: 'Be terse.' } };
const kind = { name: 'kind', set: { system: 'Be kind.' } };

test.each([
  ['a baseline with no changes stays', [{ name: 'current' }, kind, terse], 1, [{ name: 'current' }, terse]],
  ['a baseline with changes gives way to it', [terse, kind], 1, [{ name: 'kind' }, terse]],
  ['the next variant does not become the baseline', [kind, terse], 0, [{ name: 'kind' }, terse]],
  [
    'the others no longer repeat its changes',
    [kind, { name: 'kind and short', set: { ...kind.set, 'guards.max-steps.limit': 3 } }],
    0,
    [{ name: 'kind' }, { name: 'kind and short', set: { 'guards.max-steps.limit': 3 } }],
  ],
])('when a variant is made the scenario, %s', async (_what, variants, index, after) => {
  expect(await adoptVariant({ task: 'Go', variants }, index)).toEqual({
    task: 'Go',
    system: 'Be kind.',
    variants: after,
  });
});

test("a winner with another model leaves the old model's price behind", async () => {
  const model = { provider: 'openai', id: 'gpt-4o-mini', price: { input: 0.15, output: 0.6 } };
  const variants = [{ name: 'large', set: { 'model.id': 'gpt-4o' } }];
  expect((await adoptVariant({ task: 'Go', model, variants }, 0)).model).toEqual({ provider: 'openai', id: 'gpt-4o' });
});
