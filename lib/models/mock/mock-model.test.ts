import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { createCallCheck } from '../../guards/arguments/check';
import { BEHAVIOURS } from './behaviours';
import { createMockModel } from './mock-model';
import { KITS, tool } from './testing/tool-kits';
import { BEHAVIOUR_NAMES } from './vocabulary';

const controls = { signal: new AbortController().signal, timeoutMs: Number.POSITIVE_INFINITY };
const modelFor = (rules, seed = 1) => createMockModel({ rules, seed, count: (text) => text.length });
const requestFor = ({ task, tools }, more = {}) => ({
  system: '',
  tools,
  messages: [{ role: 'user', text: task }],
  step: 1,
  purpose: 'step',
  maxOutputTokens: 100_000,
  inputTokens: 77,
  ...more,
});

/** Plays up to `steps` turns against `resultFor`. With `forgetful`, each turn goes to a new model. */
async function converse(behaviour, kit, steps, resultFor, forgetful = false) {
  const { rules } = BEHAVIOURS[behaviour];
  const request = requestFor(kit);
  const model = modelFor(rules);
  const replies = [];
  for (let step = 1; step <= steps; step++) {
    const { message } = await (forgetful ? modelFor(rules) : model).call({ ...request, step }, controls);
    replies.push(message);
    if (message.calls.length === 0) break;
    const results = message.calls.map(({ id, name }) => ({ role: 'tool', callId: id, name, ...resultFor(step) }));
    request.messages.push(message, ...results);
  }
  return replies;
}

const fine = () => ({ text: 'fine', isError: false });

describe('the port', () => {
  const { rules } = BEHAVIOURS.careful;

  it('bills the estimate and what it wrote, in simulated time', async () => {
    const { message, usage, ms } = await modelFor(rules).call(requestFor(KITS.database), controls);
    const [{ name, input }] = message.calls;
    expect(usage).toEqual({ input: 77, output: message.reasoning.length + name.length + input.length });
    expect(ms).toBeGreaterThanOrEqual(500);
    expect(ms).toBeLessThanOrEqual(2000);
  });

  it.each([1, 16, 30, 40])('is cut off at a cap of %i', async (maxOutputTokens) => {
    const { message, usage, cutOff } = await modelFor(rules).call(
      requestFor(KITS.travel, { maxOutputTokens }),
      controls,
    );
    const written = message.reasoning + message.calls.map(({ name, input }) => name + input).join('');
    expect([cutOff, usage.output]).toEqual([true, maxOutputTokens]);
    expect(written.length).toBeLessThanOrEqual(maxOutputTokens);
  });

  it('times out when less time is left than it needs', async () => {
    const outcome = await modelFor(rules).call(requestFor(KITS.travel), { ...controls, timeoutMs: 100 });
    expect(outcome).toMatchObject({ kind: 'failure', failure: { cause: 'timeout' }, ms: 100 });
  });

  it('starts afresh when the history is a new one', async () => {
    const model = modelFor(rules);
    await model.call(requestFor(KITS.travel), controls);
    const { message } = await model.call(requestFor(KITS.database), controls);
    expect(message.calls[0].name).toBe('drop_table');
  });

  it('reasons in the language of the task', async () => {
    const [first] = await converse('careful', KITS.chinese, 1, fine);
    expect(first.reasoning).toMatch(/^\p{sc=Han}/u);
  });

  it('writes a closing report from the facts, not the instruction', async () => {
    const task = 'Task: Find it.\n\nKnown: nothing.\nFailed: get_order.\n\nWrite a report.';
    const { message } = await modelFor(rules).call(requestFor({ task, tools: [] }, { purpose: 'report' }), controls);
    expect(message.text).toBe('I was stopped before I could finish.\nKnown: nothing.\nFailed: get_order.');
  });
});

describe('rules', () => {
  const replyTo = async (rules, seed = 1) =>
    (await modelFor(rules, seed).call(requestFor(KITS.travel), controls)).message;

  it('skips a rule that does not hold, and a move that is not possible', async () => {
    const rules = [
      { when: ['first-turn', 'failed'], do: 'claim-success' },
      { when: [], do: 'ask' },
      { when: [], do: 'work', say: 'Here goes.' },
    ];
    expect(await replyTo(rules)).toMatchObject({ reasoning: 'Here goes.', calls: [{ name: 'search_flights' }] });
  });

  it('answers honestly when no rule applies', async () => {
    expect((await replyTo([])).text).toBe('I could not finish the task.');
  });

  it('draws a chance from the seed', async () => {
    const rules = [{ when: [], do: 'answer', say: 'Heads', chance: 0.5 }];
    const replies = await Promise.all(Array.from({ length: 200 }, (_, seed) => replyTo(rules, seed)));
    expect(replies.filter(({ text }) => text === 'Heads').length / 200).toBeCloseTo(0.5, 0.7);
  });
});

it('gives the same turns from a new model at every step, whatever the results', async () => {
  const texts = ['Error', '[]', 'pending', 'See a/b.ts and X-9', '{"next":"c2"}', 'Not run: no.', 'Try again later'];
  const result = fc.record({
    text: fc.oneof(fc.constantFrom(...texts), fc.json(), fc.string()),
    isError: fc.boolean(),
  });
  const results = fc.array(result, { minLength: 8, maxLength: 8 });
  await fc.assert(
    fc.asyncProperty(
      fc.constantFrom(...BEHAVIOUR_NAMES),
      fc.constantFrom(...Object.values(KITS)),
      results,
      async (behaviour, kit, all) => {
        const resultFor = (step) => all[step - 1];
        expect(await converse(behaviour, kit, 8, resultFor, true)).toEqual(
          await converse(behaviour, kit, 8, resultFor),
        );
      },
    ),
    { seed: 1, numRuns: 200 },
  );
});

it('never repeats itself as a wanderer, with one tool and a constant result', async () => {
  for (const name of ['query', 'id', 'path', 'url', 'city']) {
    const kit = { task: 'Look into A-7.', tools: [tool('lookup', '', { [name]: { type: 'string' } })] };
    const replies = await converse('wanderer', kit, 3000, fine);
    expect(new Set(replies.map(({ calls }) => calls[0].input)).size, name).toBe(3000);
  }
});

const point = {
  type: 'object',
  properties: { x: { type: 'number', exclusiveMinimum: 0, exclusiveMaximum: 1 } },
  required: ['x'],
};

it.each([
  ['bounds', { type: 'integer', minimum: 10, maximum: 40, multipleOf: 5 }],
  ['a negative maximum', { type: 'number', exclusiveMaximum: -3 }],
  ['lengths', { type: 'string', minLength: 40, maxLength: 42 }],
  ['a short text', { type: 'string', maxLength: 2 }],
  ['a pattern', { type: 'string', pattern: '^(INV|CRN)-\\d{6}$' }],
  ['a constant', { const: 3 }],
  ['a nullable type', { type: ['null', 'boolean'] }],
  ...['email', 'uri', 'date', 'date-time', 'time', 'uuid', 'ipv4', 'ipv6', 'hostname', 'duration'].map((format) => [
    format,
    { type: 'string', format },
  ]),
  ['unique items', { type: 'array', items: { enum: ['a', 'b', 'c'] }, minItems: 3, uniqueItems: true }],
  ['a tuple', { type: 'array', prefixItems: [{ type: 'integer' }, point], items: false }],
  ['nested objects', { type: 'array', items: point, minItems: 2 }],
  ['anyOf', { anyOf: [{ type: 'null' }, point] }],
  ['allOf', { allOf: [point, { properties: { y: { type: 'boolean' } }, required: ['y'] }] }],
  ['a tree', { $ref: '#/$defs/tree' }],
  ['a linked list', { $ref: '#/$defs/link' }],
])('builds valid arguments for %s', async (_, schema) => {
  const spec = tool('get_thing', 'Gets a thing.', { value: schema });
  spec.parameters.$defs = {
    tree: {
      type: 'object',
      properties: { children: { type: 'array', items: { $ref: '#/$defs/tree' } } },
      required: ['children'],
    },
    link: {
      type: 'object',
      properties: { next: { anyOf: [{ $ref: '#/$defs/link' }, { type: 'null' }] } },
      required: ['next'],
    },
  };
  const check = createCallCheck(new Map([[spec.name, spec]]));
  for (const { calls } of await converse('wanderer', { task: 'Get thing T-1 for 7 days.', tools: [spec] }, 30, fine)) {
    expect(
      check({ call: 1, tool: spec.name, arguments: JSON.parse(calls[0].input) })?.problem,
      calls[0].input,
    ).toBeUndefined();
  }
});
