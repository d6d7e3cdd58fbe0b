import assert from 'node:assert/strict';
import { countTokens } from 'gpt-tokenizer/encoding/cl100k_base';
import { drive } from '../lib/engine/drive';
import { type FakeReply, type FakeRequest, startFakeServer } from '../lib/models/providers/testing/fake-server';
import { openScenario, prepareScenario } from '../lib/run/prepare';
import { resultOf } from '../lib/run/summary';
import { checkScenario } from '../lib/scenario/scenario';
import { budgetCase } from './budget-scenarios';
import type { Figure } from './figure';
import { median } from './median';

const RUNS = 1000;
/** The ledger rounds each call to a billionth of a dollar. */
const ROUNDING_USD = 1e-7;

interface WireMessage {
  role: string;
  content?: string | null;
  tool_calls?: { function: object }[];
}

/** The server's own count: a chat template of the usual kind, in another vocabulary than the one Reins counts with. */
function inputTokensOf({ messages, tools = [] }: { messages: WireMessage[]; tools?: object[] }): number {
  const turns = messages.map(({ role, content, tool_calls = [] }) => {
    const calls = tool_calls.map((call) => `<call>\n${JSON.stringify(call.function)}\n</call>`);
    return [role, content ?? '', ...calls].join('\n');
  });
  const manual = `You may call these functions:\n<tools>\n${tools.map((tool) => JSON.stringify(tool)).join('\n')}\n</tools>`;
  return [manual, ...turns, 'assistant'].reduce((sum, turn) => sum + countTokens(turn) + 3, 0);
}

/** Writes until the cap, which is resent as history, and calls a tool so that the run goes on. */
function fillTheCap({ body }: FakeRequest, turn: number): FakeReply & { usage: { input: number; output: number } } {
  const cap = body.max_tokens ?? body.max_completion_tokens ?? Number.NaN;
  assert(cap > 0, 'A request had no output cap.');
  const tool = body.tools?.[turn % body.tools.length]?.function.name;
  const calls = tool ? [{ name: tool, arguments: { query: `part ${turn}` } }] : [];
  const text = [' word'.repeat(Math.max(0, cap - countTokens(JSON.stringify(calls))))];
  return { text, calls, usage: { input: inputTokensOf(body), output: cap } };
}

export async function benchBudget(): Promise<Figure[]> {
  let billed = { input: 0, output: 0 };
  const server = await startFakeServer((request, turn) => {
    const reply = fillTheCap(request, turn);
    billed = { input: billed.input + reply.usage.input, output: billed.output + reply.usage.output };
    return reply;
  });
  const environment = { fetch, keyFor: () => undefined, readVocabulary: () => assert.fail() };
  const shares: number[] = [];
  let over = 0;
  try {
    for (let seed = 1; seed <= RUNS; seed++) {
      const { scenario, usd, price, toolUsd } = budgetCase(seed, server.url);
      billed = { input: 0, output: 0 };
      const run = openScenario(await prepareScenario(checkScenario(scenario).scenario, environment));
      await drive(run);
      const { stoppedBy, reason, toolCalls } = resultOf(run);
      assert.equal(stoppedBy, 'budget', `Seed ${seed} was not ended by its budget: ${reason}`);
      // The spend is the server's sum, so that a fault in the ledger cannot hide one in the budget.
      const spent = (billed.input * price.input + billed.output * price.output) / 1e6 + toolCalls * toolUsd;
      if (spent > usd + ROUNDING_USD) over++;
      shares.push(spent / usd);
    }
  } finally {
    await server.close();
  }
  return [
    { name: 'Runs that passed their budget', value: over, unit: `of ${RUNS}`, atMost: 0 },
    { name: 'Share of the budget used, at the median', value: median(shares) * 100, unit: '%' },
    { name: 'Share of the budget used, at the most', value: Math.max(...shares) * 100, unit: '%' },
    { name: 'Model calls in all', value: server.requests.length, unit: '' },
  ];
}
