import { expect, test } from 'vitest';
import { sharesPrice } from './price-owner';

const provider = 'openai-compatible';
const typed = { provider, id: 'small', baseUrl: 'https://a.example/v1', price: { input: 0.15, output: 0.6 } };
const free = { ...typed, price: { input: 0, output: 0 } };
const local = { ...free, baseUrl: 'http://localhost:11434/v1' };

test.each([
  ['typed rates, another model', typed, { id: 'large' }, false],
  ['typed rates, a corrected address', typed, { baseUrl: 'https://b.example/v1' }, true],
  ['typed rates, another provider', typed, { provider: 'openai' }, false],
  ['typed rates, the mock priced as another', { pricedAs: 'a', price: typed.price }, { pricedAs: 'b' }, false],
  ['free, another model of the host', free, { id: 'large' }, false],
  ['free, another path on the host', free, { baseUrl: 'https://a.example/api/v1' }, true],
  ['free, another host', free, { baseUrl: 'https://b.example/v1' }, false],
  ['local, another open model', local, { id: 'gpt-oss:20b' }, true],
  ['local, another port', local, { baseUrl: 'http://127.0.0.1:8080/v1' }, true],
  ['local, a closed model behind a proxy', local, { id: 'openai/gpt-4o' }, false],
  ['local, a model that a reseller bills', local, { id: 'us.amazon.nova-pro-v1:0' }, false],
  ['local, moved to a host that bills', local, { baseUrl: 'https://a.example/v1' }, false],
])('%s', (_name, priced, change, isShared) => expect(sharesPrice(priced, { ...priced, ...change })).toBe(isShared));
