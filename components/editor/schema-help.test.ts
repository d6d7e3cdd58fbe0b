import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { scenarioJsonSchema } from '@/lib/scenario/schema';
import { helpAt, suggestionsAt } from './schema-help';

const schema = scenarioJsonSchema();

/** `▮` is the cursor. */
const at = (find, marked) => find(marked.replace('▮', ''), marked.indexOf('▮'), schema);
const labels = (marked) => at(suggestionsAt, marked).map(({ label }) => label);

function accept(marked, label) {
  const { start, end, insert } = at(suggestionsAt, marked).find((each) => each.label === label);
  const text = marked.replace('▮', '');
  return text.slice(0, start) + insert + text.slice(end);
}

describe('suggestions', () => {
  test.each([
    ['an empty file', '▮', 'task', 'provider'],
    ['a half-typed key between others', 'task: x\nmo▮\nseed: 1', 'model', 'seed'],
    ['a nested key', 'model:\n  provider: mock\n  ▮\ntask: x', 'behaviour', 'provider'],
    ['a key above its siblings', 'model:\n  be▮\n  provider: mock', 'behaviour', 'provider'],
    ['a key after a map ends', 'model:\n  provider: mock\n▮', 'tools', 'behaviour'],
    ['a value', 'model:\n  behaviour: st▮', 'stubborn', 'provider'],
    ['a new list item', 'tools:\n  - name: a\n  - ▮', 'name', 'task'],
    ['a built-in tool', 'tools:\n  - ▮', 'give_up', 'task'],
    ['more of a list item', 'tools:\n  - name: a\n    ▮', 'sideEffect', 'give_up'],
    ['a list that is not indented', 'tools:\n- name: a\n  sideEffect: ▮', 'read-only', 'name'],
    ['the end of such a list', 'tools:\n- name: a\n▮', 'guards', 'sideEffect'],
    ['a list in a list', 'tools:\n  - responses:\n      - error:\n          ▮', 'recoverable', 'result'],
    ['a flow map that is not closed', 'model: { provider: mock, ▮', 'behaviour', 'provider'],
    ['a closed flow map', 'guards:\n  budget: {▮}', 'usd', 'false'],
    ['a value in a flow map', 'guards: { approval: { from: ▮ } }', 'modify', 'action'],
    ['a flow list', 'guards:\n  repeat: { action: [nudge, ▮] }', 'stop', 'threshold'],
    ['a flow map in a flow list', 'tools: [{ name: a }, { ▮ }]', 'name', 'give_up'],
    ['the line after a broken flow map', 'model: { provider: mock\nguards:\n  ▮', 'budget', 'behaviour'],
    ['a switch', 'guards:\n  repeat: ▮', 'false', 'threshold'],
    ['the line after a block of text', 'system: |\n  model:\n    a: b\n▮', 'model', 'system'],
    ['Windows line ends', 'model:\r\n  provider: mock\r\n  ▮\r\n', 'behaviour', 'provider'],
    ['JSON', '{"model": {"behaviour": ▮}}', 'careful', 'task'],
  ])('in %s', (_, marked, offered, withheld) => {
    expect(labels(marked)).toContain(offered);
    expect(labels(marked)).not.toContain(withheld);
  });

  test.each(['task: Find the ▮', 'task: "a ▮', '# ▮', 'system: |\n  ▮', 'system: |\n  a\n  ▮', 'nonsense:\n  ▮'])(
    'are not made in %j',
    (marked) => expect(labels(marked)).toEqual([]),
  );

  test.each([
    ['mo▮', 'model', 'model:\n  '],
    ['to▮', 'tools', 'tools:\n  - '],
    ['tools:\n  ▮', 'name', 'tools:\n  - name: '],
    ['tools:\n- res▮', 'responses', 'tools:\n- responses:\n    - '],
    ['guards:\n  max-s▮', 'max-steps', 'guards:\n  max-steps: '],
    ['ta▮ks: x', 'task', 'task: x'],
    ['model: { pr▮ }', 'price', 'model: { price:  }'],
  ])('complete %j', (marked, label, completed) => expect(accept(marked, label)).toBe(completed));

  test('never throw, whatever is typed', () => {
    const pieces = fc.constantFrom(
      'tools',
      'model',
      ': ',
      '- ',
      '\n',
      '  ',
      '{',
      '}',
      '[',
      ']',
      ',',
      '"',
      '|',
      '#',
      '*',
    );
    const property = fc.property(fc.array(pieces, { maxLength: 30 }), fc.nat(), (parts, cursor) => {
      const text = parts.join('');
      const offset = cursor % (text.length + 1);
      helpAt(text, offset, schema);
      return suggestionsAt(text, offset, schema).every(({ start, end }) => start <= offset && offset <= end);
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});

describe('help', () => {
  test.each([
    ['se▮ed: 1', /one seed gives one run.*Default: `1`/s],
    ['tools:\n  - name: a\n    side▮Effect: create', /`read-only`.*Default: `destructive`/s],
    ['guards: { max-steps: { li▮mit: 3', /Default: `15`/],
    ['{"model": {"behav▮iour": "careful"}}', /`stubborn`/],
  ])('explains %j', (marked, help) => expect(at(helpAt, marked).help).toMatch(help));

  test.each(['task: se▮ed', 'unk▮nown: 1', 'constr▮uctor: 1'])('is silent on %j', (marked) => {
    expect(at(helpAt, marked)).toBeUndefined();
  });
});
