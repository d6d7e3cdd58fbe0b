import { setTimeout as sleep } from 'node:timers/promises';
import { draw } from '../lib/core/random';
import { startFakeServer } from '../lib/models/providers/testing/fake-server';
import { startProxyTo } from '../lib/proxy/testing/start';
import type { Figure } from './figure';

const TRIES = 1000;
const BUDGET_USD = 0.05;
const PRICE = { input: 2.5, output: 10 };

/** Twenty parallel calls of about a cent each. What is spent is the upstream's own sum, not the proxy's. */
export async function benchProxyBudget(): Promise<Figure[]> {
  const shares: number[] = [];
  let [seed, spentUsd] = [0, 0];
  const upstream = await startFakeServer(async ({ body }, index) => {
    const wanted = 500 + Math.floor(1000 * draw(seed, 'length', index));
    const input = Math.ceil((body.messages[0]?.content?.length ?? 0) / 5) + 7;
    const usage = { input, output: Math.min(wanted, body.max_tokens ?? Infinity) };
    spentUsd += (usage.input * PRICE.input + usage.output * PRICE.output) / 1e6;
    await sleep(3 * draw(seed, 'delay', index));
    return { text: 'Done.', usage };
  });

  for (; seed < TRIES; seed++) {
    spentUsd = 0;
    upstream.requests.length = 0;
    const proxy = await startProxyTo(upstream.url, { budgetUsd: BUDGET_USD, prices: [['gpt-4o', PRICE]] });
    const calls = Array.from({ length: 20 }, async (_, call) => {
      const messages = [{ role: 'user', content: 'word '.repeat(1 + 400 * draw(seed, 'prompt', call)) }];
      const cap = draw(seed, 'cap', call) < 0.7 && { max_tokens: 1500 };
      const body = JSON.stringify({ model: 'gpt-4o', stream: true, messages, ...cap });
      await (await fetch(`${proxy.addresses.openai}/chat/completions`, { method: 'POST', body })).text();
    });
    await Promise.all(calls);
    await proxy.close();
    shares.push((100 * spentUsd) / BUDGET_USD);
  }
  await upstream.close();
  return [
    {
      name: 'Most spent of $0.05 by 20 parallel calls, in 1,000 tries',
      value: Math.max(...shares),
      unit: '%',
      atMost: 100,
    },
    { name: '  Least spent', value: Math.min(...shares), unit: '%', atLeast: 80 },
  ];
}
