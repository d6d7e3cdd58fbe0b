import { Validator } from '@cfworker/json-schema';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { LIMITS } from '../core/limits';
import { LESSONS } from '../lessons';
import { checkScenario } from './scenario';
import { scenarioJsonSchema } from './schema';
import { refusalOf } from './testing/refusal';
import { yamlFor } from './yaml/patch';
import { readScenario, writeScenario } from './yaml/scenario-file';

const TASK = 'task: x\n';
const TOOL = `${TASK}tools:\n  - name: a\n`;
const RESPONSE = `${TOOL}    responses:\n      - `;
const refusal = (text) => refusalOf(() => readScenario(text));
const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

describe('a broken scenario names its cause and line', () => {
  test.each([
    ['', 1, 'is empty'],
    ['# only a comment\n', 1, 'is empty'],
    ['- a list', 1, 'must be a map'],
    ['name: x', 1, 'task: is missing'],
    ['task: 5', 1, 'must be text, not 5. Put it in quotes'],
    [`${TASK}sede: 1`, 2, 'Did you mean "seed"?'],
    [`${TASK}sede:`, 2, 'Did you mean "seed"?'],
    [`${TASK}behaviour: stubborn`, 2, '"behaviour" under "model"'],
    [`${TASK}MAX_STEPS: 5`, 2, '"max-steps" under "guards"'],
    [`${TASK}zzzzzz: 1`, 2, 'The keys here are version, name'],
    [`${TASK}guards:\n  repaet: false`, 3, 'Did you mean "repeat"?'],
    [`${TASK}guards:\n  repeat:\n    treshold: 2`, 4, 'Did you mean "threshold"?'],
    [`${TASK}guards:\n  max-steps: 5`, 3, 'a map of its options (limit, action), not 5'],
    [`${TASK}guards:\n  max-steps: {limit:5}`, 3, 'Put a space after the colon of "limit"'],
    [`${TASK}guards:\n  max-steps: { limit: 0 }`, 3, 'must be at least 1'],
    [`${TASK}guards:\n  budget: { usd: $5 }`, 3, 'must be a number, not "$5"'],
    [`${TASK}guards:\n  repeat: { action: stpo }`, 3, 'Did you mean "stop"?'],
    [`${TASK}guards:\n  repeat:\n    action:\n      - nudge\n      - halt`, 6, 'action[1]: must be note'],
    [`${TASK}model:\n  behaviour:`, 3, 'has no value'],
    [`${TASK}model:\n  rules:\n    - { do: work, sya: x }`, 4, 'Did you mean "say"?'],
    [`${TASK}model:\n  provider: openai`, 2, 'model.id: is missing'],
    [`${TASK}tools: [get_order]`, 2, 'must be a tool such as'],
    [`${TASK}tools:\n  - description: x`, 3, 'name: is missing'],
    [`${TOOL}  - name: a`, 4, 'taken by an earlier tool'],
    [`${TOOL}    side_effect: create`, 4, 'Did you mean "sideEffect"?'],
    [`${RESPONSE}reslt: 1`, 5, 'Did you mean "result"?'],
    [`${RESPONSE}error: 404`, 5, 'must be text or a map of keys and values, not 404'],
    [`${RESPONSE}error: { mesage: x }`, 5, 'Did you mean "message"?'],
    [`${RESPONSE}result: {{id}}`, 5, 'put it in quotes'],
    [`${TASK}world:\n  a/b: {}`, 3, 'holds no slash'],
    [`${TASK}version: 2\nlater: 1`, 2, 'needs a newer Reins'],
    [`${TASK}__proto__: { seed: 1 }`, 2, 'unknown key'],
    [`${TASK}task: y`, 2, '"task" appears twice'],
    ['{"task": "a:\\"",\n "task": "b"}', 2, '"task" appears twice'],
    ['{"task": "a"\n "seed": 1}', 2, 'not valid JSON: Missing ,'],
    ['{"task": "a",\n "seed": 1', 2, 'a { is not closed'],
    ['{\n\t"task": "a",\n\t"sede": 1\n}', 3, 'Did you mean "seed"?'],
    [`${TASK}model:\n\tprovider: mock`, 3, 'indented with a tab'],
    [`${TASK}model:\n\u00a0\u00a0provider: mock`, 3, 'non-breaking'],
    [`${TASK}model:\n    seed: 1\n  id: x`, 4, 'not lined up'],
    [`${TASK}seed:7`, 2, 'Put a space after the colon'],
    ['```yaml\ntask: x\n```', 1, 'Markdown fence'],
    ['// Mine\n{"task": "x"}', 1, 'A comment starts with #'],
    [`${TASK}seed:\u00a07`, 2, 'non-breaking'],
    ['task：查订单', 1, 'full-width colon'],
    ['task: Note: this', 1, 'Put it in quotes'],
    ['task: Find order #17', 1, 'drops "#17" as a comment'],
    ['task: !important one', 1, 'cannot start with "!"'],
    ['task: "a\nseed: 1\nname: b', 1, 'Missing closing "quote'],
    [`${TASK}seed: .inf`, 2, 'must be finite'],
    [`${TASK}world: &loop { a: *loop }`, 2, 'needs an anchor'],
    [`${TASK}---\ntask: y`, 2, 'second document'],
    [`${TASK}]`, 2, 'not valid YAML'],
  ])('%j', async (text, line, cause) => {
    const message = await refusal(text);
    expect(message).toMatch(new RegExp(`^Line ${line}: [^\\n]*$`));
    expect(message).toContain(cause);
  });
});

describe('reading', () => {
  test.each([{ code: 404 }, { permissionRequired: true }, { code: 'DENIED', permissionRequired: 'admin' }])(
    'a tool may fail with %j',
    (error) => {
      const { scenario } = readScenario(`${RESPONSE}error: ${JSON.stringify(error)}`);
      expect(scenario.tools[0].responses).toEqual([{ error }]);
    },
  );

  test('a file may name its JSON Schema', () => {
    expect(readScenario('{"$schema": "scenario.schema.json", "task": "x"}').scenario.task).toBe('x');
  });

  test.each([
    ['a byte order mark', '\ufeff{"task": "x"}', {}],
    ['any line ends', 'task: x\r\nseed: 2\rname: n\n', { seed: 2, name: 'n' }],
    ['document marks', '---\ntask: x # 1 comment\n---\n', {}],
    ['a key without a value', `${TASK}tools:`, {}],
    [
      'keys that look like numbers',
      `${TASK}world: { a: { 007: x, 1.10: y } }`,
      { world: { a: { '007': 'x', '1.10': 'y' } } },
    ],
    [
      'anchors and merges',
      `${TASK}world:\n  a: &a { x: 1, y: 2 }\n  b: { y: 3, <<: *a }\n  c: *a`,
      { world: { a: { x: 1, y: 2 }, b: { x: 1, y: 3 }, c: { x: 1, y: 2 } } },
    ],
  ])('takes %s', (_, text, rest) => expect(readScenario(text).input).toEqual({ task: 'x', ...rest }));

  test('a __proto__ key reaches no prototype', () => {
    const { input, scenario } = readScenario(`${TASK}world: { __proto__: { a: 1 }, b: { __proto__: { a: 1 } } }`);
    for (const map of [{}, input.world, input.world.b, scenario.world, scenario.world.b]) expect(map.a).toBeUndefined();
  });

  test('gives back any text exactly as it was written', () => {
    const pieces = fc.constantFrom(
      '订单不存在 👩‍💻 é + % #',
      ...' \n\r\t:-#"\'\\|1\u00a0\u2028\ufeff\0',
      '<<',
      'null',
      '---',
    );
    const text = fc.array(pieces, { maxLength: 8 }).map((parts) => parts.join(''));
    const property = fc.property(text, text, (key, value) => {
      const input = { version: 1, task: `x${value}`, system: value, world: { a: { [key]: { [key]: [value] } } } };
      expect(readScenario(writeScenario(input)).input).toEqual(input);
      expect(readScenario(JSON.stringify(input)).input).toEqual(input);
    });
    fc.assert(property, { seed: 1, numRuns: 400 });
  });

  test('never crashes on a mangled file', async () => {
    const texts = LESSONS.flatMap(({ scenario }) => [writeScenario(scenario), JSON.stringify(scenario, null, 1)]);
    const junk = fc.constantFrom('', ...'{}[]:,-"\'\n\t#?|>%', '&a ', '*a', '<<: ', '!!set ', '---\n', 'null', '1e999');
    const edits = fc.array(fc.tuple(fc.nat(), fc.nat(12), junk), { minLength: 1, maxLength: 3 });
    const property = fc.asyncProperty(fc.constantFrom(...texts), edits, async (text, changes) => {
      const mangled = changes.reduce((each, [at, cut, put]) => {
        return each.slice(0, at % each.length) + put + each.slice((at % each.length) + cut);
      }, text);
      expect((await refusal(mangled)) ?? 'Line 1: accepted').toMatch(/^Line \d+: /);
    });
    await fc.assert(property, { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 150) });
  });
});

describe('limits', () => {
  const nested = (levels) => `${TASK}world: { a: { b: ${'['.repeat(levels - 3)}x${']'.repeat(levels - 3)} } }`;
  const withTools = (count) => JSON.stringify({ task: 'x', tools: times(count, (index) => ({ name: `t${index}` })) });

  test.each([
    ['size', (bytes) => `task: ${'a'.repeat(bytes - 6)}`, LIMITS.scenarioBytes, 'limit of 5 MB'],
    [
      'size in Chinese',
      (count) => `task: ${'订'.repeat(count - 2)}`,
      Math.floor(LIMITS.scenarioBytes / 3),
      'limit of 5 MB',
    ],
    ['depth', nested, LIMITS.depth, 'limit of 64 levels'],
    ['tools', withTools, LIMITS.tools, 'limit is 256 tools'],
  ])('%s', async (_, make, limit, message) => {
    expect(await refusal(make(limit))).toBeUndefined();
    expect(await refusal(make(limit + 1))).toContain(message);
  });

  const bomb = times(30, (index) => `a${index + 1}: &a${index + 1} [*a${index}, *a${index}, *a${index}]\n`);
  test.each([
    ['an alias bomb', `a0: &a0 lol\n${bomb.join('')}`, 'limit of 5 MB'],
    ['a merge bomb', `a: &a { ${'k'.repeat(1000)}: 1 }\nb:\n${'- <<: *a\n'.repeat(6000)}`, 'limit of 5 MB'],
    ['endless brackets', '['.repeat(1e6), 'limit of 64 levels'],
    ['deep JSON', '['.repeat(1e5) + ']'.repeat(1e5), 'limit of 64 levels'],
    ['thousands of unknown keys', TASK + times(5000, (index) => `k${index}: 1\n`).join(''), '…and many more'],
  ])('refuses %s', async (_, text, message) => expect(await refusal(text)).toContain(message));

  test('holds a value from a form to the same size', () => {
    expect(() => checkScenario({ task: '订'.repeat(LIMITS.scenarioBytes / 2) })).toThrow('limit of 5 MB');
  });

  test('reads a map of 100,000 keys', () => {
    const text = `${TASK}world:\n a:\n${times(1e5, (index) => `  k${index}: v\n`).join('')}`;
    expect(Object.keys(readScenario(text).scenario.world.a)).toHaveLength(1e5);
  });
});

test('the JSON Schema takes what the reader takes', () => {
  const accepts = (value) => new Validator(scenarioJsonSchema(), '2020-12').validate(value).valid;
  for (const { scenario } of LESSONS) expect(accepts(JSON.parse(JSON.stringify(scenario)))).toBe(true);
  expect(accepts({ task: 'x', guards: { repeat: true } })).toBe(true);
  expect(accepts({ task: 'x', guards: { repeat: 3 } })).toBe(false);
});

describe('a change made in a form', () => {
  test('keeps the comments that were typed', () => {
    expect(yamlFor({ task: 'x', seed: 2 }, '# Mine\ntask: x # why\nseed: 1\n')).toBe(
      '# Mine\ntask: x # why\nseed: 2\n',
    );
  });

  test.each([`${TASK}world: { a: &a { x: 1 }, b: *a }`, 'task: ['])('is right when %j cannot be patched', (typed) => {
    const input = { task: 'x', world: { a: { x: 2 }, b: { x: 1 } } };
    expect(readScenario(yamlFor(input, typed)).input).toMatchObject(input);
  });
});
