import { describe, expect, it } from 'vitest';
import { withValueAt } from '../../core/paths';
import { yamlFor } from './patch';
import { readScenario } from './scenario-file';

const TYPED = `# For Tuesday's class
task: Find the order. # keep it short
seed: 3 # a lucky one
tools:
  # The slow one
  - name: search
    description: Search. # vague on purpose
    parameters: &takes-id
      type: object
      properties:
        id: { type: string } # as printed
        shop: { type: string } # optional
  # The dangerous one
  - name: refund
    description: Refund. # needs a yes
    parameters: *takes-id # the same
  # The way out
  - give_up
`;
const { input } = readScenario(TYPED);
const commentsIn = (text) => text.match(/# .*/g).sort();
const properties = ['tools', 0, 'parameters', 'properties'];

describe('a change made in the forms', () => {
  it.each([
    ['a text', ['task'], 'Find it: "now"\n# not', ['# not']],
    ['a text that reads as a number', ['task'], '5000'],
    ['a number', ['seed'], 4],
    ['the order of a list', ['tools'], input.tools.toReversed()],
    ['the order of a map', properties, { shop: { type: 'string' }, id: { type: 'string' } }],
    ['what an alias stands for', [...properties, 'id', 'type'], 'integer'],
    ['a name', ['tools', 1, 'name'], 'pay_back'],
  ])('to %s keeps every comment', (_, path, value, inText = []) => {
    const changed = withValueAt(input, path, value);
    const text = yamlFor(changed, TYPED);
    expect(readScenario(text).input).toEqual(changed);
    expect(commentsIn(text)).toEqual([...commentsIn(TYPED), ...inText].sort());
  });

  it('that removes a tool takes only its comments along', () => {
    const text = yamlFor(withValueAt(input, ['tools', 1], undefined), TYPED);
    const gone = ['# The dangerous one', '# needs a yes', '# the same'];
    expect(commentsIn(text)).toEqual(commentsIn(TYPED).filter((comment) => !gone.includes(comment)));
  });

  it('that removes an anchor spells out its alias', () => {
    const changed = withValueAt(input, ['tools', 0], undefined);
    const text = yamlFor(changed, TYPED);
    expect(readScenario(text).input).toEqual(changed);
    expect(text).toContain('# needs a yes');
  });
});
