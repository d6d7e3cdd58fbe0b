import { describe, expect, it } from 'vitest';
import { GET_ORDER } from '../testing/fixtures';
import { rulesFor } from './rules';
import { inlineRefs } from './schema-refs';
import { asTypeScript } from './typescript-tools';

/** With text counted as nothing, only the hidden prompt is left. */
const toolPrompt = (api, model, options = {}) =>
  rulesFor({ api, model }, options)
    .frame(() => 0)
    .tools([GET_ORDER]);

describe('the hidden tool prompt', () => {
  it.each([
    ['claude-3-5-haiku-latest', 268],
    ['claude-sonnet-4-20250514', 317],
    ['claude-opus-4-1-20250805', 317],
    ['claude-haiku-4-5-20251001', 500],
    ['anthropic/claude-sonnet-4.6', 500],
    ['claude-opus-4-7', 679],
  ])('of %s', (model, tokens) => {
    expect(toolPrompt('anthropic', model)).toBe(tokens);
    expect(toolPrompt('openai-compatible', model)).toBe(tokens);
  });

  it('grows when Claude must call a tool', () => {
    expect(toolPrompt('anthropic', 'claude-haiku-4-5', { toolChoice: 'required' })).toBe(592);
  });

  it.each([
    ['anthropic', 'claude-opus-9', 'claude-opus-5', 'claude-opus-4-6'],
    ['openai-chat', 'gpt-9', 'gpt-5', 'gpt-4o'],
    ['gemini', 'gemini-9-pro', 'gemini-3-pro', 'gemini-2.5-pro'],
  ])("of an unknown model on %s is the newest family's", (api, unknown, newest, older) => {
    expect(toolPrompt(api, unknown)).toBe(toolPrompt(api, newest));
    expect(toolPrompt(api, unknown)).not.toBe(toolPrompt(api, older));
  });
});

it.each([
  ['claude-3-7-sonnet-latest', false],
  ['claude-sonnet-4-20250514', false],
  ['claude-opus-4-6', false],
  ['claude-opus-4-7', true],
  ['claude-fable-5', true],
])('knows whether %s has the wordier vocabulary', (model, wordier) => {
  expect(rulesFor({ api: 'anthropic', model }).likely(() => 100)('') > 130).toBe(wordier);
});

it('writes a tool as TypeScript', () => {
  const parameters = {
    type: 'object',
    $defs: { Size: { enum: ['s', 'l'] } },
    properties: {
      size: { $ref: '#/$defs/Size', description: 'How big.' },
      counts: { type: 'array', items: { type: 'integer' } },
    },
    required: ['size'],
    additionalProperties: false,
  };
  expect(asTypeScript([{ name: 'pack', description: 'Pack it.', parameters }])).toContain(
    '// Pack it.\ntype pack = (_: {\n// How big.\nsize: "s" | "l",\ncounts?: number[],\n}) => any;',
  );
});

describe('references', () => {
  it('end when they are recursive', () => {
    const schema = { $defs: { Node: { items: { $ref: '#/$defs/Node' } } }, $ref: '#/$defs/Node' };
    expect(inlineRefs(schema, 2)).toEqual({ items: { items: {} } });
  });

  it('cannot multiply without end', () => {
    const level = (n) => [`L${n}`, { anyOf: Array(10).fill({ $ref: `#/$defs/L${n + 1}` }) }];
    const $defs = Object.fromEntries(Array.from({ length: 40 }, (_, n) => level(n)));
    expect(JSON.stringify(inlineRefs({ $defs, $ref: '#/$defs/L0' }, 2)).length).toBeLessThan(1_000_000);
  });
});
