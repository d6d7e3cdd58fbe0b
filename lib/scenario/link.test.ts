import { readFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { LIMITS } from '../core/limits';
import { withValueAt } from '../core/paths';
import { findLesson, LESSONS } from '../lessons';
import { runScenario } from '../run/testing/run-scenario';
import { applyChanges, changesBetween, overlap } from './edits/changes';
import { readLink, writeFragment } from './link';
import { refusalOf } from './testing/refusal';

const PAGE = 'https://example.test/reins/?embed#';
const TEXT = '订单不存在 👩‍💻 é + % #';
const [lesson] = LESSONS;

const write = (shared) => writeFragment(shared, findLesson);
const read = (link) => readLink(link, findLesson);
const refusal = (link) => refusalOf(() => read(link));

function linkHolding(json) {
  const data = gzipSync(json).toString('base64url');
  return `r1.${data.length}.${data}`;
}

describe('a link', async () => {
  const input = { ...lesson.scenario, task: TEXT };
  const fragment = await write({ input });

  test.each([
    ['whole', PAGE + fragment],
    ['as a fragment', fragment],
    ['with punctuation after it', `${PAGE}${fragment}).`],
    ['with Chinese punctuation after it', `${PAGE}${fragment}。请看`],
    ['with marks of emphasis after it', `${PAGE}${fragment}__`],
    ['broken over lines', PAGE + fragment.replace(/.{70}/g, '$&\r\n')],
    ['broken over lines and pasted into a browser', PAGE + fragment.replace(/.{70}/g, '$&%20')],
  ])('opens %s', async (_, link) => expect((await read(link)).input).toEqual(input));

  test('holds the scenario as it stands, beside the one that its run ran', async () => {
    const { log: events } = await runScenario({ task: TEXT });
    const shared = { input, events, ran: { task: TEXT }, guardsOff: true };
    expect(await read(await write(shared))).toMatchObject(shared);
    expect((await read(await write({ input, events, ran: input }))).ran).toBeUndefined();
  });

  test('says that it is incomplete, wherever it is cut', async () => {
    for (let length = 0; length < fragment.length; length++) {
      expect(await refusal(PAGE + fragment.slice(0, length))).toMatch(/^This link is incomplete\./);
    }
  });

  test('never gives another scenario when a character changes', async () => {
    const small = { task: TEXT, seed: 7 };
    const whole = await write({ input: small });
    for (let at = 0; at < whole.length; at++) {
      const changed = whole.slice(0, at) + (whole[at] === '0' ? 'z' : '0') + whole.slice(at + 1);
      const message = await refusalOf(async () => expect((await read(PAGE + changed)).input).toEqual(small));
      if (message) expect(message).toMatch(/damaged|incomplete|not a Reins link|newer Reins/);
    }
  });

  test('from the first release still opens', async () => {
    const link = readFileSync(new URL('fixtures/v1/link-plain.txt', import.meta.url), 'utf8');
    expect((await read(link)).input).toEqual({ task: TEXT, seed: 7 });
  });

  test('carries a recorded run', async () => {
    const { log } = await runScenario(lesson.scenario);
    const shared = await read(await write({ input: lesson.scenario, lesson: lesson.id, events: log }));
    expect(shared).toMatchObject({ input: lesson.scenario, lesson: lesson.id });
    expect(shared.events).toEqual(log);
  });

  test('holds up to the limit and no more', async () => {
    const task = 'a'.repeat(LIMITS.scenarioBytes - '{"scenario":{"task":""}}'.length);
    expect((await read(await write({ input: { task } }))).input.task).toHaveLength(task.length);
    await expect(write({ input: { task: `${task}a` } })).rejects.toThrow('limit of 5 MB');
  });

  test.each([
    ['an anchor', `${PAGE}section-2`, 'not a Reins link'],
    ['a later format', 'r2.4.AAAA', 'newer Reins'],
    ['a small link that unpacks into a huge one', linkHolding(Buffer.alloc(5e7, 32)), 'limit of 5 MB'],
    ['an unknown lesson', linkHolding('{"lesson":"later"}'), 'the lesson "later"'],
    ['no scenario', linkHolding('{}'), 'damaged'],
    ['no JSON', linkHolding('task: x'), 'damaged'],
    ['a broken scenario', linkHolding('{"scenario":{"task":"x","sede":1}}'), 'Did you mean "seed"?'],
    ['a deep scenario', linkHolding(`{"scenario":${'['.repeat(1e5)}${']'.repeat(1e5)}}`), '64 levels'],
    ['a broken run', linkHolding('{"scenario":{"task":"x"},"run":[{"type":"turn-ended"}]}'), 'Event 1: step'],
  ])('is refused for %s', async (_, link, message) => expect(await refusal(link)).toContain(message));

  test('never crashes, whatever it holds', async () => {
    const key = fc.constantFrom('tools', 'guards', 'task', 'name', '__proto__', 'length', 0, 9);
    const changes = fc.array(fc.tuple(fc.array(key, { maxLength: 3 }), fc.jsonValue({ maxDepth: 2 })), {
      maxLength: 3,
    });
    const payload = fc.oneof(fc.jsonValue(), fc.record({ lesson: fc.constant(lesson.id), changes }));
    const property = fc.asyncProperty(payload, async (value) => {
      expect(await refusal(linkHolding(JSON.stringify(value)))).not.toBe('');
    });
    await fc.assert(property, { seed: 1, numRuns: 300 });
    expect({}.name).toBeUndefined();
  });
});

describe('a lesson with changes', () => {
  test('is far shorter than the whole scenario', async () => {
    const input = { ...lesson.scenario, seed: 99 };
    const fragment = await write({ input, lesson: lesson.id });
    expect(fragment.length).toBeLessThan(130);
    expect(await read(fragment)).toMatchObject({ input, lesson: lesson.id });
  });

  test('keeps the order of parameters, which a model reads', async () => {
    const index = lesson.scenario.tools.findIndex((tool) => Object.keys(tool.parameters?.properties ?? {}).length > 1);
    const reversed = Object.fromEntries(Object.entries(lesson.scenario.tools[index].parameters.properties).reverse());
    const input = withValueAt(lesson.scenario, ['tools', index, 'parameters', 'properties'], reversed);
    const opened = await read(await write({ input, lesson: lesson.id }));
    expect(JSON.stringify(opened.input)).toBe(JSON.stringify(input));
    expect((await runScenario(opened.input)).log).toEqual((await runScenario(input)).log);
  });

  test('comes back exactly, whatever the changes', () => {
    const { value } = fc.letrec((tie) => ({
      value: fc.oneof(
        { maxDepth: 3 },
        fc.constantFrom(null, 0, 1, '', 'a', false),
        fc.array(tie('value'), { maxLength: 3 }),
        fc.dictionary(fc.constantFrom('a', 'b', '1', '0', '__proto__', 'constructor'), tie('value')),
      ),
    }));
    const property = fc.property(value, value, (before, after) => {
      const changes = JSON.parse(JSON.stringify(changesBetween({ root: before }, { root: after })));
      expect(overlap(changes)).toBe(false);
      expect(JSON.stringify(applyChanges({ root: before }, changes))).toBe(JSON.stringify({ root: after }));
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });
});
