import { describe, expect, it, vi } from 'vitest';
import { byteLength } from '../core/bytes';
import { estimatedTokens } from '../core/events';
import type { Message } from '../core/messages';
import { createMeasure, type Target } from './measure';
import { base64Of, exchange, GET_ORDER, noVocabulary } from './testing/fixtures';
import { loadTokenizer } from './tokenizer';

const { count } = await loadTokenizer('o200k_base', noVocabulary);

const CLOSED_VOCABULARIES: Target[] = [
  { api: 'anthropic', model: 'claude-sonnet-4-5' },
  { api: 'anthropic', model: 'claude-opus-9' },
  { api: 'gemini', model: 'gemini-2.0-flash' },
  { api: 'gemini', model: 'gemini-3-flash-preview' },
  { api: 'openai-compatible', model: 'qwen3:8b' },
  { api: 'openai-compatible', model: 'gpt-4o' },
];
const REAL: Target[] = [
  ...CLOSED_VOCABULARIES,
  { api: 'openai-chat', model: 'gpt-4o' },
  { api: 'openai-responses', model: 'gpt-5' },
];

const PROSE = 'The order has not shipped because the warehouse is waiting for a part. '.repeat(40);
const billOf = (input: number, messages: number, output = 20) => ({ usage: { input, output }, messages });

function start(task = 'Why has order A-1042 not shipped?') {
  const messages: Message[] = [{ role: 'user', text: task }];
  return { system: 'You are the night-shift agent.', tools: [GET_ORDER], messages };
}

describe.each([...REAL, 'simulated'])('every measure: %j', (target) => {
  it('splits the estimate into prompt, tools and history', () => {
    const [measure, context] = [createMeasure(target, count), start()];
    const first = measure(context, undefined);
    expect(first.history).toBe(0);
    expect(first.tools).toBeGreaterThan(count(GET_ORDER.description));
    context.messages.push(...exchange(PROSE));
    const second = measure(context, undefined);
    expect(second.tools).toBe(first.tools);
    expect(Math.abs(second.prompt - first.prompt)).toBeLessThanOrEqual(1);
    expect(second.history).toBeGreaterThan(count(PROSE));
  });

  it('rises with a longer description', () => {
    const measure = createMeasure(target, count);
    const longer = [{ ...GET_ORDER, description: `${GET_ORDER.description} Use it once.` }];
    const [before, after] = [measure(start(), undefined), measure({ ...start(), tools: longer }, undefined)];
    expect(estimatedTokens(after)).toBeGreaterThan(estimatedTokens(before));
  });

  it('does not count old messages again', () => {
    const spy = vi.fn(count);
    const [measure, context] = [createMeasure(target, spy), start()];
    context.messages.push(...exchange('the first result'));
    measure(context, undefined);
    spy.mockClear();
    context.messages.push(...exchange('the second result'));
    measure(context, billOf(500, 3));
    const counted = spy.mock.calls.flat().join();
    expect(counted).toContain('the second result');
    expect(counted).not.toMatch(/first result|night-shift|Fetch one/);
  });

  it('gives the same figures when resumed, and for a rewritten history', () => {
    const [measure, context] = [createMeasure(target, count), start()];
    let size = measure(context, undefined);
    for (const result of ['one', PROSE, 'three']) {
      const bill = billOf(estimatedTokens(size), context.messages.length);
      context.messages.push(...exchange(result));
      size = measure(context, bill);
      expect(createMeasure(target, count)(context, bill)).toEqual(size);
    }
    const rewritten = { ...context, messages: context.messages.toSpliced(3, 2) };
    const fresh = estimatedTokens(createMeasure(target, count)(rewritten, undefined));
    expect(estimatedTokens(measure(rewritten, undefined)) / fresh).toBeCloseTo(1, 1);
  });
});

it('has the mock reserve exactly its estimate', () => {
  const size = createMeasure('simulated', count)(start(), undefined);
  expect(size.ceiling).toBe(estimatedTokens(size));
});

describe.each(CLOSED_VOCABULARIES)('the ceiling in a vocabulary that we lack: %j', (target) => {
  it.each([
    ['Chinese', '订单不存在请检查订单号'.repeat(300)],
    ['emoji', '👩‍💻🚀'.repeat(500)],
    ['digits', '1234567890'.repeat(900)],
    ['base64', base64Of(6000)],
    ['brackets and indents', '\t\t}]);\n        {[('.repeat(500)],
  ])('allows a token for each byte of %s, before a bill and after', (_, text) => {
    expect(createMeasure(target, count)(start(text), undefined).ceiling).toBeGreaterThan(byteLength(text));
    const [measure, context] = [createMeasure(target, count), start()];
    const billed = estimatedTokens(measure(context, undefined));
    context.messages.push(...exchange(text));
    expect(measure(context, billOf(billed, 1)).ceiling).toBeGreaterThan(billed + byteLength(text));
  });
});

describe.each(REAL)('after a bill: %j', (target) => {
  const unbilled = (context) => estimatedTokens(createMeasure(target, count)(context, undefined));

  it('follows a provider that bills three times our estimate, into a new history too', () => {
    const [measure, context] = [createMeasure(target, count), start()];
    const bill = billOf(3 * estimatedTokens(measure(context, undefined)), 1);
    context.messages.push(...exchange(PROSE.repeat(5)));
    const report = { ...start(PROSE.repeat(5)), tools: [] };
    for (const [next, lastBill] of [
      [context, bill],
      [report, undefined],
      [context, bill],
    ]) {
      const size = measure(next, lastBill);
      expect(estimatedTokens(size) / unbilled(next)).toBeCloseTo(3, 1);
      expect(size.ceiling).toBeGreaterThan(3 * unbilled(next));
    }
  });

  it('keeps its ceiling when a server reports almost nothing', () => {
    const context = start(PROSE);
    for (const input of [0, 1])
      expect(createMeasure(target, count)(context, billOf(input, 1)).ceiling).toBeGreaterThan(unbilled(context));
  });

  it('lets a run spend most of a budget, and never more', () => {
    const [measure, context] = [createMeasure(target, count), start()];
    let [spent, bill] = [0, undefined];
    while (spent + measure(context, bill).ceiling <= 100_000) {
      bill = billOf(Math.round(unbilled(context) * 1.2), context.messages.length);
      spent += bill.usage.input;
      context.messages.push(...exchange(PROSE));
    }
    expect(spent).toBeGreaterThan(85_000);
    expect(spent).toBeLessThanOrEqual(100_000);
  });
});

describe('replayed reasoning', () => {
  const target: Target = { api: 'openai-responses', model: 'gpt-5' };

  it('is as large as the output that was billed, until the user speaks', () => {
    const [measure, context] = [createMeasure(target, count), start()];
    const bill = billOf(estimatedTokens(measure(context, undefined)), 1, 3000);
    context.messages.push(...exchange('late', { replay: { signature: 'x'.repeat(200) } }));
    expect(measure(context, bill).history / 3000).toBeCloseTo(1, 1);
    context.messages.push({ role: 'user', text: 'Go on.' });
    expect(measure(context, bill).history).toBeLessThan(100);
    expect(measure(context, bill).ceiling).toBeGreaterThan(3000);
  });

  it('is sized by its signature when there is no bill', () => {
    const context = start();
    context.messages.push(...exchange('late', { replay: [{ reasoningEncryptedContent: 'x'.repeat(20_000) }] }));
    const size = createMeasure(target, count)(context, undefined);
    expect(size.history).toBeGreaterThan(3000);
    expect(size.ceiling).toBeGreaterThan(10_000);
  });
});
