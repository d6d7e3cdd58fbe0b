import type { Rates } from '../lib/core/money';
import { draw } from '../lib/core/random';
import { ALL_OFF } from '../lib/guards/registry';
import type { ScenarioInput } from '../lib/scenario/schema';

const SENTENCES = [
  'Find out why the parcel has not left the depot, and say who should be told. ',
  '请查明这个订单为什么还没有发货，并写一份简短的报告。',
  'if (order.items?.[0]?.qty !== 0) { total += price(order) * 1.2; }\n',
  '{"id":48213,"ok":false,"tags":["é","👩‍💻"],"at":"2031-04-09T08:15:00Z"},',
];

export interface BudgetCase {
  scenario: ScenarioInput;
  usd: number;
  price: Rates;
  /** What each call of any tool costs. */
  toolUsd: number;
}

/** One seed gives one scenario. Only the budget can stop it, and that pays for between half a call and a dozen. */
export function budgetCase(seed: number, baseUrl: string): BudgetCase {
  let draws = 0;
  const chance = () => draw(seed, draws++);
  const between = (least: number, most: number) => least * (most / least) ** chance();
  const count = (least: number, most: number) => Math.round(between(least, most));
  const base64 = () => Buffer.from(Array.from({ length: 45 }, () => chance() * 256)).toString('base64');
  const text = (most: number) => {
    const sentence = SENTENCES[Math.floor(chance() * (SENTENCES.length + 1))];
    return Array.from({ length: count(1, most) }, () => sentence ?? base64()).join('');
  };

  const input = between(0.05, 15);
  const price = { input, output: input * between(1, 8) };
  const maxOutputTokens = count(32, 4096);
  const callUsd = (2000 * price.input + maxOutputTokens * price.output) / 1e6;
  const usd = callUsd * between(0.5, 12);
  const toolUsd = chance() < 0.2 ? callUsd * between(0.05, 1) : 0;
  const tools = Array.from({ length: count(1, 8) }, (_, index) => ({
    name: `tool_${index}`,
    description: text(3),
    sideEffect: 'read-only' as const,
    parameters: { type: 'object', properties: { query: { type: 'string', description: text(2) } } },
    responses: [{ result: text(40) }],
    costUsd: toolUsd,
  }));
  const scenario: ScenarioInput = {
    system: text(10),
    task: text(20),
    seed,
    model: { provider: 'openai-compatible', id: 'filler', baseUrl, maxOutputTokens, price },
    tools,
    guards: { ...ALL_OFF, budget: { usd } },
    closingReport: chance() < 0.5 ? 'model' : 'log',
  };
  return { scenario, usd, price, toolUsd };
}
