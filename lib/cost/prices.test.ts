import { describe, expect, it } from 'vitest';
import { readPrice } from './price-rates';
import { findPrice, listPricedModels } from './prices';

const at = (baseUrl: string, id: string) => findPrice({ id, provider: 'openai-compatible', baseUrl });
const LOCAL = 'http://localhost:11434/v1';

describe('findPrice', () => {
  it("gives a maker's price, on its API and behind a proxy", async () => {
    const price = { input: 2.5, output: 10, cacheRead: 1.25 };
    expect(await findPrice({ id: 'gpt-4o' })).toEqual(price);
    expect(await findPrice({ id: 'gpt-4o-2024-08-06', provider: 'openai' })).toEqual(price);
    expect(await at(LOCAL, 'gpt-4o')).toEqual(price);
    expect(await at(LOCAL, 'openai/gpt-4o')).toEqual(price);
    expect((await at(LOCAL, 'claude-haiku-4-5-20251001'))?.input).toBe(1);
  });

  it('keeps long-context tiers', async () => {
    const price = await findPrice({ id: 'models/gemini-2.5-pro', provider: 'gemini' });
    expect(price).toMatchObject({ input: 1.25, tiers: [{ above: 200_000, input: 2.5, output: 15 }] });
  });

  it("takes a known host's own price, which a local copy of the model does not get", async () => {
    expect((await at('https://api.groq.com/openai/v1', 'llama-3.3-70b-versatile'))?.input).toBe(0.59);
    expect(await at(LOCAL, 'llama-3.3-70b-versatile')).toBeUndefined();
  });

  it.each(['qwen3:8b', 'gpt-oss:20b', 'deepseek-r1', 'gemma-3', 'claude-sonnet-4-5-distill-7b', 'gpt-4o-uncensored'])(
    'has no price for a local %s',
    async (id) => expect(await at(LOCAL, id)).toBeUndefined(),
  );

  it.each(['gpt-99', 'text-embedding-3-small'])('has no price, not zero, for %s', async (id) => {
    expect(await findPrice({ id, provider: 'openai' })).toBeUndefined();
  });

  it.each([
    ['us.anthropic.claude-sonnet-4-5-20250929-v1:0', undefined, 3.3],
    ['global.anthropic.claude-sonnet-4-5-20250929-v1:0', undefined, 3],
    ['anthropic.claude-3-5-haiku-20241022-v1:0', undefined, 0.8],
    ['bedrock/converse/anthropic.claude-sonnet-4-5-20250929-v1:0', undefined, 3.3],
    ['arn:aws:bedrock:eu-west-1:1:inference-profile/eu.amazon.nova-pro-v1:0', undefined, 0.8],
    ['meta.llama3-3-70b-instruct-v1:0', 'amazon-bedrock', 0.72],
    ['claude-sonnet-4-5@20250929', undefined, 3],
    ['claude-haiku-4-5@20251001', 'vertex.anthropic.messages', 1],
    ['vertex_ai/gemini-2.5-pro', undefined, 1.25],
    ['projects/p/locations/us/publishers/google/models/gemini-2.5-pro', undefined, 1.25],
    ['llama-3.3-70b-versatile', undefined, 0.59],
    ['groq/openai/gpt-oss-120b', undefined, 0.15],
    ['groq:llama-3.1-8b-instant', undefined, 0.05],
    ['openai/gpt-oss-120b', 'groq.chat', 0.15],
    ['azure/gpt-4o', undefined, 2.5],
    ['openai:gpt-4o', undefined, 2.5],
    ['gpt-4o', 'a-proxy.chat', 2.5],
    ['openai/gpt-oss-120b', undefined, undefined],
    ['togethercomputer/llama-2-7b', undefined, undefined],
    ['arn:aws:bedrock:us-east-1:1:application-inference-profile/abc', undefined, undefined],
  ])('prices %s from %s at its reseller', async (id, hostName, input) => {
    expect((await findPrice({ id, hostName }))?.input).toBe(input);
  });

  it("knows a reseller's ids behind a proxy, and at its own address", async () => {
    expect((await at(LOCAL, 'us.amazon.nova-pro-v1:0'))?.input).toBe(0.8);
    const vertex = 'https://us-central1-aiplatform.googleapis.com/v1/projects/p/locations/us/endpoints/openapi';
    expect((await at(vertex, 'google/gemini-2.5-pro'))?.input).toBe(1.25);
  });

  it('lists chat models that have a price', async () => {
    const ids = await listPricedModels();
    expect(ids).toEqual(expect.arrayContaining(['gpt-4o', 'claude-sonnet-4-5', 'gemini-2.5-flash']));
    for (const id of ids) expect((await findPrice({ id }))?.output).toBeGreaterThan(0);
  });
});

describe('a price that varies', () => {
  const rates = (rate: number) => ({ input_mtok: rate, output_mtok: rate });
  const from = (start_date: string, rate: number) => ({
    constraint: { type: 'start_date', start_date },
    prices: rates(rate),
  });
  const peak = {
    constraint: { type: 'time_of_date', start_time: '01:00:00Z', end_time: '04:00:00Z' },
    prices: rates(7),
  };

  it.each([
    ['a past cut', [from('2025-01-01', 2)], 2],
    ['a coming cut', [from('2999-01-01', 2)], 5],
    ['a coming rise', [from('2999-01-01', 9)], 9],
    ['peak hours', [from('2025-01-01', 2), peak], 7],
  ])('is the safe one after %s', (_, changes, rate) => {
    const model = { id: 'm', match: { equals: 'm' }, prices: [{ prices: rates(5) }, ...changes] };
    expect(readPrice(model)).toEqual({ input: rate, output: rate });
  });
});
